package dev.aguiwire.cli;

import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.Schemas;
import java.io.IOException;
import java.util.Iterator;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "schema",
    description = "Print the protocol's schema, for validators and code generators.",
    footer = {
      "%nExamples:",
      "  agui schema > ag-ui.schema.json",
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
  private SchemaDialect dialect = SchemaDialect.DRAFT_2020_12;

  @Mixin private final ProtocolOption protocol = new ProtocolOption();

  @Override
  int run(Terminal terminal) throws IOException {
    terminal.print(Schemas.text(dialect, protocol.version()));
    return ExitStatus.OK;
  }

  private static final class Dialects implements ITypeConverter<SchemaDialect>, Iterable<String> {
    @Override
    public SchemaDialect convert(String text) {
      try {
        return SchemaDialect.of(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }

    @Override
    public Iterator<String> iterator() {
      return SchemaDialect.all().stream().map(SchemaDialect::id).iterator();
    }
  }
}
