package dev.aguiwire.bench;

import com.alibaba.fastjson2.annotation.JSONType;
import java.util.List;
import org.jspecify.annotations.NullUnmarked;

/**
 * The events of the typical workload, declared for fastjson2. Each holds its type as a field, since
 * the option that writes type names also writes them into free JSON.
 */
@NullUnmarked
@JSONType(
    typeKey = "type",
    seeAlso = {
      FastjsonEvent.RunStarted.class,
      FastjsonEvent.RunFinished.class,
      FastjsonEvent.StepStarted.class,
      FastjsonEvent.StepFinished.class,
      FastjsonEvent.TextMessageStart.class,
      FastjsonEvent.TextMessageContent.class,
      FastjsonEvent.TextMessageEnd.class,
      FastjsonEvent.ToolCallStart.class,
      FastjsonEvent.ToolCallArgs.class,
      FastjsonEvent.ToolCallEnd.class,
      FastjsonEvent.ToolCallResult.class,
      FastjsonEvent.StateSnapshot.class,
      FastjsonEvent.StateDelta.class
    })
public interface FastjsonEvent {
  @JSONType(typeName = "RUN_STARTED", typeKey = "type")
  record RunStarted(
      String type,
      String threadId,
      String runId,
      String parentRunId,
      String protocolVersion,
      Object input,
      Long timestamp,
      Object rawEvent)
      implements FastjsonEvent {
    public RunStarted {
      type = "RUN_STARTED";
    }
  }

  @JSONType(typeName = "RUN_FINISHED", typeKey = "type")
  record RunFinished(
      String type,
      String threadId,
      String runId,
      Object result,
      Object outcome,
      Object usage,
      Long timestamp,
      Object rawEvent)
      implements FastjsonEvent {
    public RunFinished {
      type = "RUN_FINISHED";
    }
  }

  @JSONType(typeName = "STEP_STARTED", typeKey = "type")
  record StepStarted(String type, String stepName, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public StepStarted {
      type = "STEP_STARTED";
    }
  }

  @JSONType(typeName = "STEP_FINISHED", typeKey = "type")
  record StepFinished(String type, String stepName, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public StepFinished {
      type = "STEP_FINISHED";
    }
  }

  @JSONType(typeName = "TEXT_MESSAGE_START", typeKey = "type")
  record TextMessageStart(
      String type, String messageId, String role, String name, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public TextMessageStart {
      type = "TEXT_MESSAGE_START";
    }
  }

  @JSONType(typeName = "TEXT_MESSAGE_CONTENT", typeKey = "type")
  record TextMessageContent(
      String type, String messageId, String delta, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public TextMessageContent {
      type = "TEXT_MESSAGE_CONTENT";
    }
  }

  @JSONType(typeName = "TEXT_MESSAGE_END", typeKey = "type")
  record TextMessageEnd(String type, String messageId, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public TextMessageEnd {
      type = "TEXT_MESSAGE_END";
    }
  }

  @JSONType(typeName = "TOOL_CALL_START", typeKey = "type")
  record ToolCallStart(
      String type,
      String toolCallId,
      String toolCallName,
      String parentMessageId,
      Long timestamp,
      Object rawEvent)
      implements FastjsonEvent {
    public ToolCallStart {
      type = "TOOL_CALL_START";
    }
  }

  @JSONType(typeName = "TOOL_CALL_ARGS", typeKey = "type")
  record ToolCallArgs(String type, String toolCallId, String delta, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public ToolCallArgs {
      type = "TOOL_CALL_ARGS";
    }
  }

  @JSONType(typeName = "TOOL_CALL_END", typeKey = "type")
  record ToolCallEnd(String type, String toolCallId, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public ToolCallEnd {
      type = "TOOL_CALL_END";
    }
  }

  @JSONType(typeName = "TOOL_CALL_RESULT", typeKey = "type")
  record ToolCallResult(
      String type,
      String messageId,
      String toolCallId,
      String content,
      String role,
      Long timestamp,
      Object rawEvent)
      implements FastjsonEvent {
    public ToolCallResult {
      type = "TOOL_CALL_RESULT";
    }
  }

  @JSONType(typeName = "STATE_SNAPSHOT", typeKey = "type")
  record StateSnapshot(String type, Object snapshot, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public StateSnapshot {
      type = "STATE_SNAPSHOT";
    }
  }

  @JSONType(typeName = "STATE_DELTA", typeKey = "type")
  record StateDelta(String type, List<Operation> delta, Long timestamp, Object rawEvent)
      implements FastjsonEvent {
    public StateDelta {
      type = "STATE_DELTA";
    }
  }

  record Operation(String op, String path, String from, Object value) {}
}
