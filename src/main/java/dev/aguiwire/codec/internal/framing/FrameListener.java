package dev.aguiwire.codec.internal.framing;

/** Takes what a {@link FrameSplitter} finds. An exception from it ends the splitter's use. */
@FunctionalInterface
public interface FrameListener {
  /** Takes the next frame, which holds only until this method returns. */
  void frame(Frame frame);

  /** Takes the start of an SSE line that is no comment and names no field of the standard. */
  default void strayLine(long line, String text) {}
}
