package io.mainbeam.expr.predicate;

import static io.mainbeam.value.ValueType.BOOLEAN;

import com.google.common.collect.Lists;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Failures;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Joins any number of non-null tests from left to right, as {@link Logic} joins two, in an
 * expression that is shallow enough for recursive traversal.
 */
public final class LogicChain {
  /** A longer chain is cut into calls with this many terms each. */
  private static final int MAX_TERM_COUNT = 64;

  public enum Operator {
    AND,
    OR,
    XOR
  }

  /** A test, and the operator that joins it to the result of the tests before it. */
  public record Term(Operator operator, Expression test) {}

  private LogicChain() {}

  public static Expression joinTerms(Expression first, List<Term> terms) {
    Expression result = first;
    if (terms.size() <= MAX_TERM_COUNT) {
      for (Term term : terms) {
        result =
            switch (term.operator()) {
              case AND -> Logic.and(result, term.test());
              case OR -> Logic.or(result, term.test());
              case XOR -> Logic.xor(result, term.test());
            };
      }
      return result;
    }
    for (List<Term> chunk : Lists.partition(terms, MAX_TERM_COUNT)) {
      List<Operator> operators = chunk.stream().map(Term::operator).toList();
      List<Expression> arguments = new ArrayList<>(List.of(result));
      chunk.forEach(term -> arguments.add(labelTerm(term)));
      result = new Call("chain", BOOLEAN, () -> new ChainKernel(operators), List.copyOf(arguments));
    }
    return result;
  }

  /** The term's test, which a plan shows with its operator. */
  private static Expression labelTerm(Term term) {
    return new Call(
        term.operator().name().toLowerCase(Locale.ROOT),
        BOOLEAN,
        () -> (arguments, size, failures) -> arguments[0],
        List.of(term.test()));
  }

  /** Reports a term's failure only in the rows where the term can change the result. */
  private static final class ChainKernel implements Call.Kernel {
    private record Failure(int argument, int row, MainBeamException cause) {}

    private final List<Operator> operators;
    private final List<Failure> deferred = new ArrayList<>();

    ChainKernel(List<Operator> operators) {
      this.operators = operators;
    }

    @Override
    public Failures failuresOf(int argument, int size, Failures failures) {
      if (argument == 0) {
        deferred.clear();
        return failures;
      }
      return (row, cause) -> deferred.add(new Failure(argument, row, cause));
    }

    @Override
    public Vector apply(Vector[] arguments, int size, Failures failures) {
      long[] results = new long[size];
      Arrays.setAll(results, arguments[0]::getLong);
      int failureIndex = 0;
      for (int argument = 1; argument < arguments.length; argument++) {
        Operator operator = operators.get(argument - 1);
        while (failureIndex < deferred.size()
            && deferred.get(failureIndex).argument() == argument) {
          Failure failure = deferred.get(failureIndex++);
          if (operator == Operator.XOR
              || (operator == Operator.AND) == (results[failure.row()] != 0)) {
            failures.report(failure.row(), failure.cause());
          }
        }
        for (int row = 0; row < size; row++) {
          long value = arguments[argument].getLong(row);
          results[row] =
              switch (operator) {
                case AND -> results[row] & value;
                case OR -> results[row] | value;
                case XOR -> results[row] ^ value;
              };
        }
      }
      return Vector.ofLongs(results);
    }
  }
}
