package dev.aguiwire.cli;

import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.SchemaVariant;
import dev.aguiwire.schema.Schemas;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "schema",
    description = "Print the protocol's schema, for validators and code generators.",
    footer = {
      "%nExamples:",
      "  agui schema > ag-ui.schema.json",
      "  agui schema --variant open > ag-ui.consumer.schema.json",
      "  agui schema --dialect openapi --protocol 1.1 > openapi.json"
    })
final class SchemaCommand extends Subcommand {
  @Option(
      names = "--dialect",
      paramLabel = "DIALECT",
      order = 1,
      converter = Dialects.class,
      completionCandidates = Dialects.class,
      description = "2020-12 (the default), draft-07, draft-03 or openapi.")
  private @Nullable SchemaDialect dialect;

  @Option(
      names = "--variant",
      paramLabel = "VARIANT",
      order = 2,
      converter = Variants.class,
      completionCandidates = Variants.class,
      description =
          "closed (the default) refuses unknown members, for a producer's tests; open allows"
              + " them, for consumers and code generators; kotlin is the open OpenAPI document"
              + " as OpenAPI Generator needs it for Kotlin.")
  private SchemaVariant variant = SchemaVariant.CLOSED;

  @Mixin private final ProtocolOption protocol = new ProtocolOption();

  @Override
  int run(Terminal terminal) throws IOException {
    SchemaDialect chosen = dialect == null ? variant.dialects().get(0) : dialect;
    if (!variant.dialects().contains(chosen)) {
      throw new CommandException(
          "--variant " + variant + " has the dialects " + variant.dialects() + ", not " + chosen);
    }
    terminal.print(Schemas.text(chosen, variant, protocol.version()));
    return ExitStatus.OK;
  }

  private static final class Dialects extends Choices<SchemaDialect> {
    Dialects() {
      super(SchemaDialect::of, SchemaDialect::all, SchemaDialect::id);
    }
  }

  private static final class Variants extends Choices<SchemaVariant> {
    Variants() {
      super(SchemaVariant::of, SchemaVariant::all, SchemaVariant::id);
    }
  }
}
