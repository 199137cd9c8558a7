package io.mainbeam.transform.random;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.random.Draws;
import io.mainbeam.expr.random.SeededSequence;
import io.mainbeam.expr.text.Digests;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.ListedRows;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hop's "Generate random value": adds values to each row, or makes one row if it has no input. */
@Summary(
    name = "Generate random value",
    note =
        "A retried task draws the same values. With a seed they are Hop's, which needs the rows in"
            + " order.")
record RandomValue(String seed, @JsonProperty("fields/field") List<Line> fields)
    implements Transform {
  private static final int TEXT_RADIX = 32;
  private static final int HASH_LENGTH = 100;

  private enum Kind {
    FRACTION("random number", 2, 10, 5),
    WHOLE("random integer", 1, 10, 0),
    WORD("random string", 2, 13, 0),
    ID("random uuid", 0, 36, 0),
    ID4("random uuid4", 0, 36, 0),
    MD5("random machmacmd5", 0, HASH_LENGTH, 0),
    SHA1("random machmacsha1", 0, HASH_LENGTH, 0),
    SHA256("random machmacsha256", 0, HASH_LENGTH, 0),
    SHA384("random machmacsha384", 0, HASH_LENGTH, 0),
    SHA512("random machmacsha512", 0, HASH_LENGTH, 0);

    private final String code;

    /** How often Hop's seeded generator steps for one value; 0 where Hop does not use it. */
    private final int steps;

    private final int length;
    private final int precision;

    Kind(String code, int steps, int length, int precision) {
      this.code = code;
      this.steps = steps;
      this.length = length;
      this.precision = precision;
    }

    Expression drawn(Column rank) {
      return switch (this) {
        case FRACTION -> Draws.fraction(Draws.bits(rank));
        case WHOLE ->
            Calls.strict(
                "high_half",
                INTEGER,
                () -> (bits, row, out) -> out.addLong(bits[0].getLong(row) >> Integer.SIZE),
                Draws.bits(rank));
        case WORD -> word(Draws.bits(rank));
        case ID, ID4 -> Draws.uuid(rank);
        case MD5, SHA1, SHA256, SHA384, SHA512 ->
            Digests.hex(Draws.secret(rank, name().replace("SHA", "SHA-")));
      };
    }

    Expression seeded(Column number, long start, int stepsInRow, int before) {
      if (this == FRACTION) {
        return SeededSequence.at(
            number,
            start,
            stepsInRow,
            before,
            NUMBER,
            (random, out) -> out.addDouble(random.nextDouble()));
      }
      return this == WHOLE
          ? SeededSequence.at(
              number,
              start,
              stepsInRow,
              before,
              INTEGER,
              (random, out) -> out.addLong(random.nextInt()))
          : word(
              SeededSequence.at(
                  number,
                  start,
                  stepsInRow,
                  before,
                  INTEGER,
                  (random, out) -> out.addLong(random.nextLong())));
    }

    private static Expression word(Expression bits) {
      return Calls.strict(
          "word",
          STRING,
          () ->
              (arguments, row, out) -> {
                long value = arguments[0].getLong(row);
                STRING.write(Long.toUnsignedString(value < 0 ? -value : value, TEXT_RADIX), out);
              },
          bits);
    }
  }

  record Line(String name, String type) {}

  @Override
  public Outputs bind(BindContext context) {
    Rows rows = context.inputNames().isEmpty() ? ListedRows.one(context) : context.input();
    Map<String, Kind> codes =
        Stream.of(Kind.values()).collect(Collectors.toMap(kind -> kind.code, kind -> kind));
    List<Kind> kinds =
        fields.stream()
            .map(line ->
                Settings.choose(
                    "the type of " + MainBeamException.quote(line.name()), line.type(), codes))
            .toList();
    int stepsInRow = kinds.stream().mapToInt(kind -> kind.steps).sum();
    Column number = null;
    if (!seed.isBlank() && stepsInRow > 0) {
      Runs runs = new Runs(context, rows, List.of());
      number = runs.number();
      rows = runs.toRows();
    }
    long start = Require.whole(context, "the seed", seed, 0);
    Projection row = new Projection(context, rows);
    for (int place = 0, before = 0; place < kinds.size(); before += kinds.get(place++).steps) {
      Kind kind = kinds.get(place);
      Expression value =
          number == null || kind.steps == 0
              ? kind.drawn(rows.rank())
              : kind.seeded(number, start, stepsInRow, before);
      row.add(
          Require.name("a field", fields.get(place).name()),
          new Operand(
              value,
              context.conventions().format(value.type()).withSize(kind.length, kind.precision)));
    }
    return row.toRows();
  }
}
