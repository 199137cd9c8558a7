package io.mainbeam.connector.rest;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.mainbeam.connector.file.ExtraFields;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.ListedRows;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hop's "REST client": a request for each row, or one if no hop leads to it. Any status is an
 * answer.
 */
@Summary(
    name = "REST client",
    note =
        "A retried task sends its requests again. Pagination, streamed answers, OAuth 2 and client"
            + " certificates are refused.")
record Rest(Request request, RestConnection own) implements Transform {
  private static final long USUAL_PAUSE_MILLIS = 200;
  private static final Map<String, String> MEDIA_TYPES =
      Map.of(
          "TEXT PLAIN", "text/plain; charset=UTF-8",
          "XML", "application/xml; charset=UTF-8",
          "JSON", "application/json; charset=UTF-8",
          "OCTET STREAM", "application/octet-stream",
          "XHTML", "application/xhtml+xml; charset=UTF-8",
          "FORM URLENCODED", "application/x-www-form-urlencoded",
          "ATOM XML", "application/atom+xml; charset=UTF-8",
          "SVG XML", "application/svg+xml; charset=UTF-8",
          "TEXT XML", "text/xml; charset=UTF-8");

  record Request(
      @JsonProperty("connection_name") String connection,
      String url,
      boolean urlInField,
      String urlField,
      String method,
      boolean dynamicMethod,
      String methodFieldName,
      String bodyField,
      String applicationType,
      @JsonProperty("headers/header") List<Named> headers,
      @JsonProperty("parameters/parameter") List<Named> query,
      @JsonProperty("matrixParameters/matrixParameter") List<Named> matrix,
      @JsonProperty("result/name") String resultField,
      @JsonProperty("result/code") String statusField,
      @JsonProperty("result/response_time") String timeField,
      @JsonProperty("result/response_header") String headersField,
      @JsonProperty("result/binary") boolean givesBytes,
      int retryTimes,
      @Nullable Long retryDelayMs,
      @JsonProperty("retryMethods/retryMethod") List<String> retriedMethods,
      @JsonProperty("retryStatusCodes/retryStatusCode") List<String> retriedStatuses,
      boolean paginationEnabled,
      boolean streamingEnabled) {}

  record Named(String name, String field) {}

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Rest of(JsonNode settings) {
    return new Rest(
        Settings.read(settings, Request.class), Settings.read(settings, RestConnection.class));
  }

  static MainBeamException refusal(String what) {
    return new MainBeamException(NOT_SUPPORTED, what + " is not supported")
        .withFix("turn it off, or fetch the data before the job");
  }

  @Override
  public Outputs bind(BindContext context) {
    Variables variables = context.variables();
    Rows input = context.inputNames().isEmpty() ? ListedRows.one(context) : context.input();
    Function<String, Field> field = name -> input.field(variables.resolve(name));
    Operand body =
        request.bodyField().isEmpty()
            ? new Operand(Literal.of(""), context.conventions().format(STRING))
            : field.apply(request.bodyField()).operand();
    List<Expression> arguments = new ArrayList<>();
    arguments.add(
        request.dynamicMethod()
            ? field.apply(request.methodFieldName()).operand().as(STRING)
            : Literal.of(
                request.method().isBlank() ? "GET" : variables.resolveFully(request.method())));
    arguments.add(
        request.urlInField()
            ? field.apply(request.urlField()).operand().as(STRING)
            : Literal.of(""));
    arguments.add(body.type() == BINARY ? body.expression() : body.as(STRING));
    Stream.of(request.headers(), request.query(), request.matrix())
        .flatMap(List::stream)
        .forEach(named -> arguments.add(field.apply(named.field()).operand().as(STRING)));
    List<Column> results =
        List.of(
            context.newColumn("result", request.givesBytes() ? BINARY : STRING),
            context.newColumn("status", INTEGER),
            context.newColumn("milliseconds", INTEGER),
            context.newColumn("headers", STRING));
    Projection row =
        new Projection(
            context,
            Expanded.rejecting(
                    context,
                    input,
                    requests(context, body.type() == BINARY),
                    arguments,
                    results,
                    errorCode())
                .rows());
    List<String> names =
        List.of(
            request.resultField(),
            request.statusField(),
            request.timeField(),
            request.headersField());
    for (int place = 0; place < names.size(); place++) {
      ExtraFields.add(context, row, names.get(place), results.get(place), -1);
    }
    return row.toRows();
  }

  private Requests requests(BindContext context, boolean sendsBytes) {
    Variables variables = context.variables();
    RestConnection connection =
        request.connection().isEmpty()
            ? own
            : context
                .metadata()
                .get(
                    "restconnection",
                    variables.resolveFully(request.connection()),
                    RestConnection.class);
    if (request.streamingEnabled() || (request.paginationEnabled() && connection.pages())) {
      throw refusal(
          request.streamingEnabled()
              ? "reading the answer as a stream (streamingEnabled)"
              : "pagination (paginationEnabled)");
    }
    String base = variables.resolveSecret("the base URL", connection.baseUrl());
    String url =
        request.urlInField()
            ? base
            : Urls.below(base, variables.resolveSecret("the URL", request.url()));
    if (!request.urlInField() || !url.isEmpty()) {
      Urls.parse(url);
    }
    Function<List<Named>, List<String>> names =
        lines -> lines.stream().map(line -> variables.resolve(line.name())).toList();
    return new Requests(
        connection.route(context, base.isEmpty() ? url : base),
        new Retries(
            request.retryTimes(),
            requireNonNullElse(request.retryDelayMs(), USUAL_PAUSE_MILLIS),
            request.retriedMethods(),
            request.retriedStatuses()),
        url,
        Settings.choose(
            "applicationType",
            request.applicationType().isEmpty() ? "TEXT PLAIN" : request.applicationType(),
            MEDIA_TYPES),
        new Requests.Names(
            names.apply(request.headers()),
            names.apply(request.query()),
            names.apply(request.matrix())),
        sendsBytes,
        request.givesBytes(),
        false);
  }
}
