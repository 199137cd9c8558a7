package io.mainbeam.transform;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The condition under which only absent inputs feed a node. It travels with the job. */
sealed interface Absence extends Serializable {
  /**
   * Describes the absent inputs if the condition holds, and is otherwise empty.
   *
   * @param hasRows whether the node with an id has had rows
   */
  List<String> findAbsentInputs(IntPredicate hasRows);

  /** An {@link OptionalInput}, by the ids of its nodes. */
  record Input(String description, @Nullable Integer matchesId, @Nullable Integer documentsId)
      implements Absence {
    @Override
    public List<String> findAbsentInputs(IntPredicate hasRows) {
      boolean isAbsent =
          (matchesId == null || !hasRows.test(matchesId))
              && (documentsId == null || hasRows.test(documentsId));
      return isAbsent ? List.of(description) : List.of();
    }
  }

  /** Merged or joined streams. */
  record All(List<Absence> operands) implements Absence {
    @Override
    public List<String> findAbsentInputs(IntPredicate hasRows) {
      List<List<String>> found =
          operands.stream().map(operand -> operand.findAbsentInputs(hasRows)).toList();
      return found.contains(List.<String>of())
          ? List.of()
          : found.stream().flatMap(List::stream).distinct().toList();
    }
  }

  /** An input that gets its file names or documents from another stream. */
  record Either(Absence upstream, Absence own) implements Absence {
    @Override
    public List<String> findAbsentInputs(IntPredicate hasRows) {
      List<String> found = upstream.findAbsentInputs(hasRows);
      return found.isEmpty() ? own.findAbsentInputs(hasRows) : found;
    }
  }
}
