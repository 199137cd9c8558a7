package io.mainbeam.connector.json;

import io.mainbeam.value.ByteSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks over JSON, value by value. */
interface JsonCursor {

  /** Moves to the next value, which after an object or an array is the first one within it. */
  default JsonKind next() throws IOException {
    return next(null);
  }

  /** The same, with a guess at the name of the member. */
  JsonKind next(@Nullable MemberName guess) throws IOException;

  /**
   * A short cut past an object's members from a place on, for as long as they have the guessed
   * names and plain values. It gives those to the fields that are listed for their places, and
   * tells the place where it stopped.
   */
  default int takeGuessed(int from, @Nullable MemberName[] guesses, int[][] fields, JsonRow row) {
    return from;
  }

  /** Whether the last guess was found right. If so, {@link #name} need not know the name. */
  boolean wasGuessed() throws IOException;

  /** The name of the value, which is a member. */
  String name() throws IOException;

  /** Passes over all that the value holds. */
  void skip() throws IOException;

  /** Writes the value's text, and passes over it. An object or an array gives its JSON. */
  void copyTo(ByteSink out) throws IOException;
}
