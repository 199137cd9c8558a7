package io.mainbeam.error;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  private static final String TOKEN = "it's a/Heron-2207";

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          xit's a/Heron-2207x => x${TOKEN}x
          VALUES ('it''s a/Heron-2207') => VALUES ('${TOKEN}')
          /hooks/it%27s%20a%2FHeron-2207/drop => /hooks/${TOKEN}/drop
          cut at "it's a/Her..." => cut at "${TOKEN}..."
          jdbc:postgresql as postgres => jdbc:postgresql as ***
          ${postgres} => ${postgres}
          https://ann:literal@host/x => https://ann:***@host/x
          jdbc:h2:mem:;PASSWORD=literal;MODE=x => jdbc:h2:mem:;PASSWORD=***;MODE=x
          ALTER USER ann PASSWORD 'lit''eral' VALID => ALTER USER ann PASSWORD '***' VALID
          CREATE USER ann IDENTIFIED BY 'literal' => CREATE USER ann IDENTIFIED BY '***'
          set it with -p DB_PASSWORD=VALUE => set it with -p DB_PASSWORD=VALUE
          """)
  void redactsEachFormIdempotently(String text, String expected) {
    String redacted =
        Secrets.runInScope(() -> {
          Secrets.register(TOKEN, "${TOKEN}");
          Secrets.register("postgres", Secrets.MASK);
          assertThat(Secrets.redact(expected)).isEqualTo(expected);
          return Secrets.redact(text);
        });
    assertThat(redacted).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "DB_PASSWORD,true",
    "db.pass,true",
    "STRIPE_KEY,true",
    "stripeKey,true",
    "sortKey,false",
    "sasl.jaas.config,true",
    "SORT_KEY,false",
    "BYPASS,false",
    "MAX_TOKENS,false",
    "key.serializer,false"
  })
  void recognizesSecretNames(String name, boolean expected) {
    assertThat(Secrets.isSecretName(name)).isEqualTo(expected);
  }

  @Test
  void redactsTheCausesOfAFailure() {
    Throwable thrown =
        catchThrowable(() ->
            Secrets.runInScope(() -> {
              MainBeamException failure = new MainBeamException(ErrorCode.JOB_FAILED, TOKEN);
              failure.addSuppressed(new IllegalArgumentException(new IOException(TOKEN)));
              Secrets.register(TOKEN, "${TOKEN}");
              throw failure;
            }));
    assertThat(Throwables.getStackTraceAsString(thrown))
        .contains("IOException: ${TOKEN}")
        .doesNotContain("Heron");
  }

  @Test
  void deserializingASnapshotRegistersItsSecrets() {
    byte[] serialized =
        Secrets.runInScope(() -> {
          Secrets.register(TOKEN, "${TOKEN}");
          return SerializationUtils.serialize(Secrets.takeSnapshot());
        });
    assertThat(Secrets.redact(TOKEN)).isEqualTo(TOKEN);
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    Secrets.runInScope(() -> {
      SerializationUtils.deserialize(serialized);
      try (PrintStream stream = RedactingStream.wrap(new PrintStream(log, true, UTF_8))) {
        TOKEN.chars().forEach(stream::write);
      }
      return log;
    });
    assertThat(log.toString(UTF_8)).isEqualTo("${TOKEN}");
  }
}
