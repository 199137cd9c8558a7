package io.mainbeam.transform.combine;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.Ranks;
import io.mainbeam.expr.Reducer;
import io.mainbeam.expr.aggregate.Collect;
import io.mainbeam.expr.aggregate.CollectNumbers;
import io.mainbeam.expr.aggregate.Count;
import io.mainbeam.expr.aggregate.DecimalSum;
import io.mainbeam.expr.aggregate.Deviation;
import io.mainbeam.expr.aggregate.Entries;
import io.mainbeam.expr.aggregate.IntegerSum;
import io.mainbeam.expr.aggregate.NumberSum;
import io.mainbeam.expr.aggregate.Pick;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.Format;
import io.mainbeam.value.Texts;
import io.mainbeam.value.ValueType;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds Hop's aggregate functions to the reductions of a {@link Grouping}. */
public final class AggregateFunctions {
  /** One aggregate, as both of Hop's grouping transforms save it. */
  public record Aggregate(
      @JsonProperty("aggregate") String name,
      String subject,
      @JsonProperty("type") String function,
      @JsonProperty("valuefield") String argument) {
    public Code code() {
      return Settings.choose(
          "the type of the aggregate " + MainBeamException.quote(name), function, CODES);
    }
  }

  /** Hop's codes. */
  public enum Code {
    SUM,
    AVERAGE,
    MEDIAN,
    PERCENTILE,
    PERCENTILE_NEAREST_RANK,
    STD_DEV,
    STD_DEV_SAMPLE,
    MIN,
    MAX,
    FIRST,
    LAST,
    FIRST_INCL_NULL,
    LAST_INCL_NULL,
    COUNT_ANY,
    COUNT_ALL,
    COUNT_DISTINCT,
    CONCAT_COMMA,
    CONCAT_STRING,
    CONCAT_STRING_CRLF,
    CONCAT_DISTINCT,
    CUM_SUM,
    CUM_AVG,
    MOVING_AVG;

    public boolean isCount() {
      return this == COUNT_ANY || this == COUNT_ALL || this == COUNT_DISTINCT;
    }

    /** Whether the result is one of the subject's values. */
    public boolean picks() {
      return Set.of(MIN, MAX, FIRST, LAST, FIRST_INCL_NULL, LAST_INCL_NULL).contains(this);
    }

    /** Whether each row has a result of its own, and the group has none. */
    public boolean isCumulative() {
      return this == CUM_SUM || this == CUM_AVG || this == MOVING_AVG;
    }
  }

  private static final Map<String, Code> CODES =
      Stream.of(Code.values()).collect(Collectors.toUnmodifiableMap(Code::name, code -> code));
  private static final Literal NOT_A_NUMBER = new Literal(NUMBER, Double.NaN);
  private static final Map<ValueType, Literal> ZEROS =
      Map.of(
          INTEGER,
          Literal.of(0),
          NUMBER,
          new Literal(NUMBER, 0.0),
          BIG_NUMBER,
          new Literal(BIG_NUMBER, BigDecimal.ZERO),
          STRING,
          Literal.of(""));

  private final BindContext context;
  private final Rows input;
  private final Grouping grouping;
  private final Grouping.Feed all;
  private final boolean ofRuns;
  private final Map<Column, CollectNumbers> numberReducers = new HashMap<>();

  public AggregateFunctions(BindContext context, Rows input, Grouping grouping) {
    this(context, input, grouping, false);
  }

  private AggregateFunctions(BindContext context, Rows input, Grouping grouping, boolean ofRuns) {
    this.ofRuns = ofRuns;
    this.context = context;
    this.input = input;
    this.grouping = grouping;
    all = grouping.all();
  }

  /**
   * As "Group by" has them: it takes an empty input for a group of no rows, and its count of no
   * distinct values is null.
   */
  public static AggregateFunctions ofRuns(BindContext context, Rows input, Grouping grouping) {
    return new AggregateFunctions(context, input, grouping, true);
  }

  /** The format of a result that takes its subject's mask, and nothing else. */
  public static Format formatLike(Field subject, ValueType type) {
    Format format = subject.format().conventions().format(type);
    boolean maskFits =
        !subject.format().mask().isEmpty() && subject.type().isTemporal() == type.isTemporal();
    return maskFits ? format.withMask(subject.format().mask()) : format;
  }

  /** A value of the input's rows, computed once for the aggregates that read it. */
  public Column column(String name, Expression value) {
    return all.column(name, value);
  }

  /** Zero in place of null, if Hop's variable for that is on. */
  public Expression zeroIfAsked(Expression value) {
    Literal zero = ZEROS.get(value.type());
    return zero != null && isOn("HOP_AGGREGATION_ALL_NULLS_ARE_ZERO")
        ? Nulls.coalesce(value, unlessEmpty(zero))
        : value;
  }

  /**
   * An aggregate of the rows that meet a condition; the subject must be null in the others. Without
   * such rows a count is 0, and anything else null.
   */
  public Expression bindWhere(
      Expression condition, Code code, String name, Operand subject, String separator) {
    Field field = new Field(name, column(name, subject.expression()), subject.format());
    Expression rank = new If(condition, grouping.rank(), Literal.nullOf(grouping.rank().type()));
    Expression one = new If(condition, Literal.of(1), Literal.of(0));
    Supplier<Column> rows = () -> all.reduce(name, new Count(), one).get(0);
    return switch (code) {
      case COUNT_ANY -> rows.get();
      case SUM, AVERAGE -> sum(field, code == Code.AVERAGE);
      case MIN -> minimum(field, rows);
      case MAX -> extreme(field, true);
      case LAST_INCL_NULL -> byRank(field, true, rank);
      case CONCAT_STRING -> Nulls.ifEmpty(concatenation(field, separator));
      default -> throw new IllegalArgumentException(code.name());
    };
  }

  /** An aggregate's value, which reads the columns of {@link Grouping#toProjection}. */
  public Operand bind(Aggregate aggregate) {
    Code code = aggregate.code();
    // Hop ignores the subject of COUNT_ANY, so it may name no field.
    Supplier<Field> subject = () -> input.field(aggregate.subject());
    String argument = context.variables().resolve(aggregate.argument());
    return switch (code) {
      case COUNT_ANY -> asCount(rowCount());
      case COUNT_ALL -> asCount(valueCount(subject.get()));
      case COUNT_DISTINCT -> distinctCount(subject.get());
      case SUM -> like(subject, field -> sum(field, false));
      case AVERAGE -> like(subject, field -> sum(field, true));
      case MEDIAN -> like(subject, field -> percentile(field, 50));
      case PERCENTILE ->
          like(subject, field -> percentile(field, percent(aggregate.name(), argument)));
      case PERCENTILE_NEAREST_RANK ->
          like(subject, field -> nearestRank(field, percent(aggregate.name(), argument)));
      case STD_DEV, STD_DEV_SAMPLE ->
          like(subject, field -> deviation(field, code == Code.STD_DEV_SAMPLE));
      case MIN -> like(subject, field -> minimum(field, this::rowCount));
      case MAX -> like(subject, field -> extreme(field, true));
      case FIRST, LAST ->
          like(
              subject,
              field -> byRank(field, code == Code.LAST, unlessNull(field, grouping.rank())));
      case FIRST_INCL_NULL, LAST_INCL_NULL ->
          like(subject, field -> byRank(field, code == Code.LAST_INCL_NULL, grouping.rank()));
      case CONCAT_COMMA -> asText(concatenation(subject.get(), ", "));
      case CONCAT_STRING -> asText(concatenation(subject.get(), argument));
      case CONCAT_STRING_CRLF -> asText(concatenation(subject.get(), System.lineSeparator()));
      case CONCAT_DISTINCT -> asText(distinctConcatenation(subject.get(), argument));
      case CUM_SUM, CUM_AVG, MOVING_AVG ->
          throw new MainBeamException(
                  BAD_SETTING,
                  "%s (%s) needs the rows in their order"
                      .formatted(MainBeamException.quote(aggregate.name()), code))
              .withFix("use a Group by transform that includes all rows");
    };
  }

  private Operand asCount(Expression count) {
    return new Operand(
        grouping.givesRowWhenEmpty() ? Nulls.coalesce(count, Literal.of(0)) : count,
        context.conventions().format(INTEGER).withMask("0"));
  }

  private Operand asText(Expression text) {
    return new Operand(text, context.conventions().format(STRING));
  }

  private Operand like(Supplier<Field> subject, Function<Field, Expression> function) {
    Field field = subject.get();
    Expression value = function.apply(field);
    return new Operand(zeroIfAsked(value), formatLike(field, value.type()));
  }

  /** In "Memory group by", the row that stands for an empty input keeps its nulls. */
  private Expression unlessEmpty(Literal fallback) {
    return grouping.givesRowWhenEmpty() && !ofRuns
        ? new If(Nulls.isNull(rowCount()), Literal.nullOf(fallback.type()), fallback)
        : fallback;
  }

  /** Reads a group's entries, or gives a fallback if it has none. */
  private Expression collect(
      Grouping.Feed feed,
      Field field,
      Reducer reducer,
      Expression entry,
      UnaryOperator<Expression> reader,
      Literal fallback) {
    Column entries = feed.reduce(field.name(), reducer, entry).get(0);
    return new If(Nulls.isNull(entries), unlessEmpty(fallback), reader.apply(entries));
  }

  private Column rowCount() {
    return all.reduce("count", new Count(), Literal.of(1)).get(0);
  }

  private Column valueCount(Field field) {
    return countOf(all, field, field.operand().comparable());
  }

  private Operand distinctCount(Field field) {
    Grouping.Distinct values = grouping.distinct(field.name(), field.operand().comparable());
    Operand count = asCount(countOf(values.feed(), field, values.value()));
    Expression isZero = Comparison.EQUAL.of(count.expression(), Literal.of(0));
    return ofRuns
        ? count.with(zeroIfAsked(new If(isZero, Literal.nullOf(INTEGER), count.expression())))
        : count;
  }

  private static Column countOf(Grouping.Feed feed, Field field, Expression value) {
    return feed.reduce(field.name(), new Count(), Count.present(value)).get(0);
  }

  private Expression sum(Field field, boolean averaged) {
    String name = field.name();
    if (field.type() == INTEGER) {
      List<Column> sum = all.reduce(name, new IntegerSum(), field.column(), Literal.of(0));
      return averaged
          ? IntegerSum.average(sum.get(0), sum.get(1), valueCount(field))
          : IntegerSum.total(sum.get(0), sum.get(1), name);
    }
    if (field.type() == BIG_NUMBER) {
      Column sum = decimalSum(field, field.column());
      return averaged ? DecimalSum.average(sum, valueCount(field)) : sum;
    }
    Column number = all.column(name, field.operand().as(NUMBER));
    Column sum = all.reduce(name, new NumberSum(), number, new Literal(NUMBER, 0.0)).get(0);
    return averaged ? NumberSum.average(sum, countOf(all, field, number)) : sum;
  }

  private Column decimalSum(Field field, Expression value) {
    return all.reduce(field.name(), new DecimalSum(), value).get(0);
  }

  private Expression deviation(Field field, boolean ofSample) {
    Operand number =
        field.type().isNumeric()
            ? field.operand()
            : field.operand().with(all.column(field.name(), field.operand().as(NUMBER)));
    Column term = all.column(field.name(), Deviation.term(number));
    Column terms = countOf(all, field, term);
    Expression allFinite = Comparison.EQUAL.of(terms, countOf(all, field, number.expression()));
    return new If(
        allFinite,
        Deviation.of(
            decimalSum(field, term), decimalSum(field, Deviation.square(term)), terms, ofSample),
        NOT_A_NUMBER);
  }

  private Expression percentile(Field field, double percent) {
    return ofNumbers(field, percent, entries -> Entries.percentile(entries, percent), NOT_A_NUMBER);
  }

  private Expression nearestRank(Field field, double percent) {
    return ofNumbers(
        field, percent, entries -> Entries.nearestRank(entries, percent), Literal.nullOf(NUMBER));
  }

  private Expression ofNumbers(
      Field field, double percent, UnaryOperator<Expression> reader, Literal fallback) {
    Grouping.Distinct values = grouping.distinct(field.name(), field.operand().as(NUMBER));
    CollectNumbers reducer =
        numberReducers.computeIfAbsent(values.value(), value -> new CollectNumbers());
    reducer.addPercent(percent);
    return collect(
        values.feed(),
        field,
        reducer,
        Entries.ofNumber(values.value(), values.count()),
        reader,
        fallback);
  }

  private static double percent(String aggregate, String text) {
    Double percent = com.google.common.primitives.Doubles.tryParse(text.strip());
    if (percent == null || !(percent > 0 && percent <= 100)) {
      throw new MainBeamException(
              BAD_SETTING,
              "the percentile of %s cannot be %s"
                  .formatted(MainBeamException.quote(aggregate), MainBeamException.quote(text)))
          .withFix("give a value above 0 and at most 100");
    }
    return percent;
  }

  private Expression minimum(Field field, Supplier<Column> rows) {
    Column least = extreme(field, false);
    return isOn("HOP_AGGREGATION_MIN_NULL_IS_VALUED")
        ? new If(
            Comparison.EQUAL.of(valueCount(field), rows.get()), least, Literal.nullOf(field.type()))
        : least;
  }

  private Column extreme(Field field, boolean greatest) {
    if (!Collations.isExact(field.operand())) {
      // Of the texts that collate alike, the first stays.
      Ranks.Kind kind = greatest ? Ranks.Kind.DESCENDING : Ranks.Kind.ASCENDING;
      Expression order =
          Ranks.by(
              List.of(
                  new Ranks.Part(Collations.key(field.operand()), kind),
                  new Ranks.Part(grouping.rank(), Ranks.Kind.RANK)));
      return byRank(field, false, unlessNull(field, order));
    }
    return all.reduce(
            field.name(), new Pick(greatest, List.of(field.type())), field.operand().comparable())
        .get(0);
  }

  private static Expression unlessNull(Field field, Expression rank) {
    return new If(Nulls.isNull(field.operand().comparable()), Literal.nullOf(rank.type()), rank);
  }

  private Column byRank(Field field, boolean last, Expression rank) {
    return all.reduce(
            field.name(), new Pick(last, List.of(rank.type(), field.type())), rank, field.column())
        .get(1);
  }

  private Expression concatenation(Field field, String separator) {
    Expression entry = Entries.ofText(grouping.rank(), field.operand().as(STRING));
    return collect(
        all,
        field,
        new Collect(),
        entry,
        entries -> Entries.concatenate(entries, separator, true),
        Literal.of(""));
  }

  private Expression distinctConcatenation(Field field, String separator) {
    Grouping.Distinct values = grouping.distinct(field.name(), field.column());
    Expression entry =
        Entries.ofText(values.value(), field.operand().with(values.value()).as(STRING));
    return collect(
        values.feed(),
        field,
        new Collect(),
        entry,
        entries -> Entries.concatenate(entries, separator, false),
        Literal.of(""));
  }

  private boolean isOn(String variable) {
    return Texts.isYes(requireNonNullElse(context.variables().get(variable), ""));
  }
}
