package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.UNREACHABLE;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.mainbeam.error.MainBeamException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What opens a connection. It holds secrets, so it never prints. */
record Login(String url, String driver, Map<String, String> properties) implements Serializable {
  private static final Pattern SECRET_NAME = Pattern.compile("(?i)pass|pwd|secret|token|key");

  /** As an option, perhaps in braces; before the host; and in Oracle's form. */
  private static final Pattern SECRET_IN_URL =
      Pattern.compile(
          "(?is)(?:pass|pwd|secret|token|key)\\w*\\s*=\\s*(\\{(?:[^}]|}})*}|[^&;]+)|//[^/:@;?]+:((?!\\d+[/;?]).+)@|:(?:thin|oci):[^/@]+/(.+)@");

  /** A driver that takes a password for a part of the address cuts it at these. */
  private static final Splitter URL_MARKS =
      Splitter.on(CharMatcher.anyOf("/:@?#&;,={}")).omitEmptyStrings();

  /**
   * They would log a malformed URL, password and all. The field keeps their levels from being
   * collected.
   */
  private static final List<Logger> POSTGRESQL_LOGS =
      List.of(
          Logger.getLogger("org.postgresql.Driver"),
          Logger.getLogger("org.postgresql.util.PGPropertyUtil"));

  Connection open(Map<String, String> further) throws SQLException {
    POSTGRESQL_LOGS.forEach(log -> log.setLevel(Level.OFF));
    Properties all = new Properties();
    all.putAll(properties);
    all.putAll(further);
    Driver found = findDriver();
    Connection connection;
    try {
      connection = found.connect(url, all);
    } catch (RuntimeException e) {
      // Some drivers stumble over a malformed URL, and quote it.
      throw new SQLException(e.toString(), e);
    }
    if (connection == null) {
      throw new SQLException("the driver " + driver + " does not take this kind of URL");
    }
    return connection;
  }

  /** A driver's message, without the URL or any secret. */
  String censor(String message) {
    List<String> secrets = new ArrayList<>(List.of(url));
    properties.forEach((name, value) -> {
      if (SECRET_NAME.matcher(name).find() && !value.matches("(?i)true|false")) {
        secrets.add(value);
      }
    });
    SECRET_IN_URL
        .matcher(url)
        .results()
        .forEach(found ->
            IntStream.rangeClosed(1, found.groupCount())
                .mapToObj(found::group)
                .filter(Objects::nonNull)
                .forEach(secret -> {
                  secrets.add(secret);
                  URL_MARKS.split(secret).forEach(secrets::add);
                }));
    return secrets.stream()
        .filter(secret -> !secret.isEmpty())
        .sorted(Comparator.comparingInt(String::length).reversed())
        .reduce(message, (text, secret) -> text.replace(secret, "***"));
  }

  @Override
  public String toString() {
    return "a login";
  }

  // DriverManager would refuse a driver that the engine's own class loader holds.
  private Driver findDriver() {
    for (ClassLoader loader :
        new ClassLoader[] {
          Login.class.getClassLoader(), Thread.currentThread().getContextClassLoader()
        }) {
      try {
        if (!driver.isEmpty()) {
          return Class.forName(driver, true, loader)
              .asSubclass(Driver.class)
              .getConstructor()
              .newInstance();
        }
        for (Driver offered : ServiceLoader.load(Driver.class, loader)) {
          if (offered.acceptsURL(url)) {
            return offered;
          }
        }
      } catch (ClassNotFoundException e) {
        // The next loader may have it.
      } catch (ReflectiveOperationException | ClassCastException | SQLException e) {
        throw new MainBeamException(
            BAD_SETTING,
            "cannot load the JDBC driver %s: %s".formatted(driver, censor(e.toString())));
      }
    }
    throw new MainBeamException(
            UNREACHABLE,
            "the JDBC driver %s is not on the class path"
                .formatted(driver.isEmpty() ? "for its URL" : driver))
        .withFix(
            "add its jar: spark-submit --jars DRIVER.jar, flink run -C file:///DRIVER.jar, or java"
                + " -cp mainbeam.jar:DRIVER.jar MainBeam");
  }
}
