package io.mainbeam.connector.file;

import io.mainbeam.error.ErrorCode;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Expander;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.io.Serializable;

/** Turns a document, such as one of JSON or XML, into rows with a String cell for each field. */
public interface DocumentFormat extends Serializable {
  /** What a plan shows. */
  String name();

  /**
   * Whether a document gives a row of nulls where no path matches. There is then one more cell,
   * after those of the fields, which is null only in such a row.
   */
  default boolean marksMatches() {
    return false;
  }

  /** Prepares one thread. Only the cells at the given places are in use. */
  Parser start(int[] wanted);

  /** Reports a bad document by throwing {@link Malformed}. */
  interface Parser {
    void read(DocumentFile file, Expander.Output out) throws IOException;

    /** Reads the text of a field, which may be null. */
    void read(Vector texts, int row, Expander.Output out) throws IOException;
  }

  /**
   * Tells a document's faults apart from the failures of later transforms, which pass through a
   * parser.
   */
  final class Malformed extends IOException {
    private static final long serialVersionUID = 1;

    private final String fix;

    public Malformed(String problem, String fix) {
      super(MainBeamException.withoutControls(problem));
      this.fix = fix;
    }

    MainBeamException toFailure(ErrorCode code, String subject) {
      return new MainBeamException(code, subject + ": " + getMessage()).withFix(fix);
    }
  }
}
