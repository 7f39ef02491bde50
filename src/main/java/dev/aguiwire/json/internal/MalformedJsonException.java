package dev.aguiwire.json.internal;

/** Text that is not one JSON document, or that is past a limit. */
public final class MalformedJsonException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Why the text was refused. */
  public enum Kind {
    SYNTAX,
    EMPTY,
    TRUNCATED,
    TRAILING_CONTENT,
    TOO_DEEP,
    NUMBER_TOO_LONG
  }

  private final Kind kind;
  private final String reason;
  private final int line;
  private final int column;

  MalformedJsonException(Kind kind, String reason, int line, int column) {
    super(reason + " at line " + line + ", column " + column);
    this.kind = kind;
    this.reason = reason;
    this.line = line;
    this.column = column;
  }

  /** Returns why the text was refused. */
  public Kind kind() {
    return kind;
  }

  /** Returns the message without the place. */
  public String reason() {
    return reason;
  }

  /** Returns the line within the text, from 1. */
  public int line() {
    return line;
  }

  /** Returns the column, from 1. */
  public int column() {
    return column;
  }
}
