package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.DATABASE;

import io.mainbeam.error.MainBeamException;
import java.sql.SQLException;

/** Records that a run's transaction has committed, so that a retry does not apply it twice. */
interface CommitLog {
  boolean isCommitted(Link link) throws SQLException;

  /** Commits the transaction, and records that. */
  void commit(Link link) throws SQLException;

  static CommitLog of(DatabaseRun run) {
    WorkTables work = run.work();
    return work == null ? new InFiles(run.files()) : new InLedger(work);
  }

  /** The record is part of the transaction. */
  record InLedger(WorkTables work) implements CommitLog {
    private static final String ID = "commit";

    @Override
    public boolean isCommitted(Link link) throws SQLException {
      return work.outcomeOf(link, ID) != null;
    }

    @Override
    public void commit(Link link) throws SQLException {
      work.note(link, ID, new byte[1]);
      link.commit();
    }
  }

  /** Markers before and after the commit. With only the first, the outcome is unknown. */
  record InFiles(StagingFiles files) implements CommitLog {
    private static final String STARTED = "commit-started-v1";
    private static final String COMPLETED = "commit-completed-v1";

    @Override
    public boolean isCommitted(Link link) {
      if (files.hasMarker(COMPLETED)) {
        return true;
      }
      if (files.hasMarker(STARTED)) {
        throw new MainBeamException(
                DATABASE,
                "the connection to %s ended during the commit, which may or may not have succeeded"
                    .formatted(link.database()))
            .withFix("check the tables before a new run: they hold all of the changes or none");
      }
      return false;
    }

    @Override
    public void commit(Link link) throws SQLException {
      files.createMarker(STARTED);
      try {
        link.commit();
      } catch (SQLException e) {
        if (!Faults.isOutage(e) && !link.isLost()) {
          files.deleteMarker(STARTED);
        }
        throw e;
      }
      try {
        files.createMarker(COMPLETED);
      } catch (MainBeamException e) {
        // The commit has succeeded, and the first marker already stops a retry from repeating it.
      }
    }
  }
}
