package dev.aguiwire.stream.internal.translate;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RawEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.SubagentFinishedOutcome;
import dev.aguiwire.event.SubagentFinishedSuccessOutcome;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.PartSource;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.OfficialClient;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Files each of the binder's problems under the most specific rule that it breaks. */
final class ShapeFindings {
  private static final String TAG = "subagentRunId";
  private static final Set<String> RESERVED_PARTS = Set.of("reasoning", "toolcall", "assistant");

  private static final Pattern WORD_START = Pattern.compile("(?<=[a-z])(?=[A-Z])");
  private static final String FINISHED = "finished ";

  private ShapeFindings() {}

  /**
   * The finding for a problem.
   *
   * @param subject the event's type, or what else is being read
   */
  static Finding of(Problem problem, String subject) {
    String pointer = problem.pointer().value();
    String cause = problem.likelyCause() == null ? "" : "; " + problem.likelyCause();
    String message = describe(problem, subject) + cause;
    if (problem.isFatal()) {
      return Findings.fatal(ruleOfMalformed(problem, subject), pointer, message);
    }
    Finding finding = Findings.tolerated(ruleOfTolerated(problem, subject), pointer, message);
    return problem.kind() == Problem.Kind.UNKNOWN_VALUE
        ? OfficialClient.fails(finding).withMend("Send " + problem.expected() + ".")
        : finding;
  }

  private static String describe(Problem problem, String subject) {
    String member = problem.member() == null ? "" : quote(problem.member());
    String holder = holderOf(problem, subject);
    return switch (problem.kind()) {
      case UNKNOWN_EVENT -> "unknown event type " + quote(textOf(problem));
      case UNKNOWN_MEMBER -> "unknown member " + member + " in " + holder;
      case UNKNOWN_VARIANT ->
          "unknown %s %s in %s (expected %s)"
              .formatted(
                  variantNoun(problem.owner()),
                  quote(textOf(problem)),
                  subject,
                  problem.expected());
      case RETIRED_NULL, TOLERATED_NULL, FORBIDDEN_NULL -> member + " is null in " + holder;
      case MISSING ->
          member + " is missing from " + holder + " (expected " + problem.expected() + ")";
      default -> (member.isEmpty() ? "" : member + " in ") + holder + ": " + problem.summary();
    };
  }

  /** The object that holds the place at fault, such as "a tool message in the input". */
  private static String holderOf(Problem problem, String subject) {
    Class<?> owner = problem.owner();
    if (owner == null || Event.class.isAssignableFrom(owner)) {
      return subject;
    } else if (owner == RunAgentInput.class) {
      return subject.equals(EventType.RUN_STARTED.value()) ? "the input of " + subject : subject;
    }
    String noun =
        String.join(" ", WORD_START.split(owner.getSimpleName(), -1)).toLowerCase(Locale.ROOT);
    if (noun.endsWith(" outcome")) {
      return "the " + noun.substring(noun.indexOf(FINISHED) + FINISHED.length()) + " of " + subject;
    }
    return ("aeio".indexOf(noun.charAt(0)) < 0 ? "a " : "an ") + noun + " in " + subject;
  }

  private static String variantNoun(@Nullable Class<?> union) {
    if (union == JsonPatchOperation.class) {
      return "patch op";
    } else if (union == Message.class) {
      return "message role";
    } else if (union == ContentPart.class) {
      return "part type";
    }
    return union == PartSource.class ? "source type" : "outcome type";
  }

  private static Rule ruleOfMalformed(Problem problem, String subject) {
    Class<?> owner = problem.owner();
    String member = requireNonNullElse(problem.member(), "");
    List<String> path = problem.pointer().segments();
    String top = path.isEmpty() ? "" : path.get(0);
    boolean isNull = problem.kind() == Problem.Kind.FORBIDDEN_NULL;
    boolean missing = problem.kind() == Problem.Kind.MISSING;
    if (owner == null || owner == Event.class) {
      return Rule.EVENT_HAS_TYPE;
    } else if (member.equals(TAG) && missing) {
      return Rule.SUBAGENT_EVENT_HAS_ID;
    } else if (member.equals(TAG) && problem.value() instanceof JsonNull) {
      return Rule.SUBAGENT_TAG_NOT_NULL;
    } else if (member.equals("metadata")) {
      return Rule.METADATA_IS_OBJECT;
    } else if (isNull) {
      return Rule.OPTIONAL_OMITTED_NOT_NULL;
    } else if (isPatch(subject, top)) {
      return Rule.PATCH_WELL_FORMED;
    } else if (missing && (owner == RawEvent.class || owner == CustomEvent.class)) {
      return Rule.PASSTHROUGH_REQUIRED_FIELDS;
    } else if (member.equals("interrupts") || (missing && owner == Interrupt.class)) {
      return Rule.INTERRUPT_LIST_NOT_EMPTY;
    }
    return isToolResult(subject, top) ? Rule.TOOL_RESULT_CONTENT_SHAPE : Rule.MALFORMED_VALUE_FATAL;
  }

  private static Rule ruleOfTolerated(Problem problem, String subject) {
    return switch (problem.kind()) {
      case RETIRED_NULL, TOLERATED_NULL -> Rule.OPTIONAL_OMITTED_NOT_NULL;
      case UNKNOWN_EVENT ->
          textOf(problem).startsWith("PROTOBUF_FIELD_")
              ? Rule.PROTO_UNKNOWN_ARM_DROPPED
              : Rule.EMIT_KNOWN_EVENT_TYPES;
      case UNKNOWN_VARIANT -> ruleOfUnknownVariant(problem, subject);
      case UNKNOWN_MEMBER -> ruleOfUnknownMember(problem);
      default ->
          problem.owner() == ReasoningEncryptedValueEvent.class
              ? Rule.ENCRYPTED_SUBTYPE_UNKNOWN_DROPPED
              : Rule.EMIT_KNOWN_MEMBERS;
    };
  }

  private static Rule ruleOfUnknownVariant(Problem problem, String subject) {
    Class<?> union = problem.owner();
    if (union == RunFinishedOutcome.class) {
      return Rule.OUTCOME_KNOWN;
    } else if (union == SubagentFinishedOutcome.class) {
      return Rule.SUBAGENT_OUTCOME_KNOWN;
    } else if (union == JsonPatchOperation.class) {
      return Rule.PATCH_OP_KNOWN;
    } else if (union == PartSource.class) {
      return Rule.SOURCE_TYPES_CLOSED;
    } else if (union != ContentPart.class) {
      return Rule.EMIT_KNOWN_MEMBERS;
    } else if (textOf(problem).equals("binary")) {
      return Rule.RETIRED_SHAPE_NOT_EMITTED;
    } else if (RESERVED_PARTS.contains(Text.fold(textOf(problem)))) {
      return Rule.RESERVED_PARTS_NOT_EMITTED;
    }
    return isToolResult(subject, "content")
        ? Rule.TOOL_RESULT_CONTENT_SHAPE
        : Rule.EMIT_KNOWN_MEMBERS;
  }

  private static Rule ruleOfUnknownMember(Problem problem) {
    Class<?> owner = problem.owner();
    String member = problem.member();
    if (TAG.equals(member) && owner != null && Event.class.isAssignableFrom(owner)) {
      return Rule.RUN_EVENTS_UNTAGGED;
    } else if ("interrupts".equals(member) && owner == RunFinishedSuccessOutcome.class) {
      return Rule.SUCCESS_HAS_NO_INTERRUPTS;
    } else if ("interrupts".equals(member) && owner == RunFinishedCancelledOutcome.class) {
      return Rule.CANCEL_HAS_NO_INTERRUPTS;
    } else if ("interruptIds".equals(member) && owner == SubagentFinishedSuccessOutcome.class) {
      return Rule.SUBAGENT_SUCCESS_HAS_NO_INTERRUPTS;
    }
    return Rule.EMIT_KNOWN_MEMBERS;
  }

  private static boolean isPatch(String type, String member) {
    return (type.equals("STATE_DELTA") && member.equals("delta"))
        || (type.equals("ACTIVITY_DELTA") && member.equals("patch"));
  }

  private static boolean isToolResult(String type, String member) {
    return type.equals("TOOL_CALL_RESULT") && member.equals("content");
  }

  private static String textOf(Problem problem) {
    return problem.value() instanceof JsonString text ? text.value() : "";
  }
}
