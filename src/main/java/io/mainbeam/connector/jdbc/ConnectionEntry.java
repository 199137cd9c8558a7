package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Passwords;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Texts;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A relational database connection, as Hop's metadata holds it under its type's id. */
record ConnectionEntry(
    String hostname,
    String port,
    String databaseName,
    String username,
    String password,
    String manualUrl,
    String instanceName,
    boolean usingIntegratedSecurity,
    String connectionType,
    boolean useTcps,
    boolean sshTunnelEnabled,
    @Nullable Map<String, String> attributes) {
  private static final String OPTION = "EXTRA_OPTION_";

  private record Saved(@Nullable Map<String, ConnectionEntry> rdbms) {}

  static Database find(BindContext context, String name) {
    if (name.isBlank()) {
      throw new MainBeamException(BAD_SETTING, "it has no connection").withFix("choose one");
    }
    String resolved = context.variables().resolveFully(name);
    Map<String, ConnectionEntry> byType =
        context.metadata().get("rdbms", resolved, Saved.class).rdbms();
    try {
      if (byType == null || byType.size() != 1) {
        throw new MainBeamException(BAD_SETTING, "it has no database type")
            .withFix("save it again in Hop");
      }
      Map.Entry<String, ConnectionEntry> only = byType.entrySet().iterator().next();
      return only.getValue()
          .toDatabase(
              resolved,
              only.getKey().toUpperCase(Locale.ROOT),
              context.name(),
              context.variables(),
              context.conventions());
    } catch (MainBeamException e) {
      throw e.within("connection " + MainBeamException.quote(resolved));
    }
  }

  Database toDatabase(
      String name, String type, String user, Variables variables, Conventions conventions) {
    if (sshTunnelEnabled || (useTcps && manualUrl.isBlank())) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              (sshTunnelEnabled ? "SSH tunnels" : "Oracle's TCPS settings") + " are not supported")
          .withFix("give a manual URL that reaches the database from every worker");
    }
    String url =
        manualUrl.isBlank()
            ? url(type, variables)
            : variables.resolveSecret("the manual URL", manualUrl.strip());
    String driver = variables.resolveFully(attribute("CUSTOM_DRIVER_CLASS")).strip();
    Dialect dialect = Dialect.of(url);
    Login login =
        new Login(
            url,
            type.equals("GENERIC") && !driver.isEmpty() ? driver : dialect.driver,
            properties(type, dialect, variables));
    Naming naming =
        new Naming(
            isOn("QUOTE_ALL_FIELDS"),
            isOn("FORCE_IDENTIFIERS_TO_LOWERCASE"),
            isOn("FORCE_IDENTIFIERS_TO_UPPERCASE"),
            variables.resolveFully(attribute("PREFERRED_SCHEMA_NAME")));
    return new Database(
        name,
        user,
        login,
        naming,
        SqlText.statements(variables.resolve(attribute("SQL_CONNECT")), dialect),
        isOn("SUPPORTS_BOOLEAN_DATA_TYPE"),
        conventions,
        Database.Limits.of(variables),
        false,
        null);
  }

  private String url(String type, Variables variables) {
    String host = variables.resolveFully(hostname).strip();
    String number = variables.resolveFully(port).strip();
    String server = number.isEmpty() || number.equals("-1") ? host : host + ":" + number;
    String database = variables.resolveSecret("the database's name", databaseName);
    String instance = variables.resolveFully(instanceName);
    return switch (type) {
      case "POSTGRESQL", "MYSQL", "MARIADB" ->
          "jdbc:%s://%s/%s".formatted(type.toLowerCase(Locale.ROOT), server, database);
      case "MSSQL" ->
          "jdbc:jtds:sqlserver://" + server + after("/", database) + after(";instance=", instance);
      case "MSSQLNATIVE" ->
          "jdbc:sqlserver://"
              + (server.equals(host) ? host + after("\\", instance) : server)
              + after(";databaseName=", database)
              + (usingIntegratedSecurity ? ";integratedSecurity=true" : "");
      case "ORACLE" -> "jdbc:oracle:thin:@" + oracleAddress(server, database);
      case "H2" ->
          server.isEmpty() || database.startsWith("mem:")
              ? "jdbc:h2:" + database
              : "jdbc:h2:tcp://" + server + "/" + database;
      case "SQLITE" -> "jdbc:sqlite:" + database;
      case "DUCKDB" -> "jdbc:duckdb:" + (database.equals("memory") ? "" : database);
      default ->
          throw new MainBeamException(
                  NOT_SUPPORTED,
                  "a connection of type %s needs its JDBC URL"
                      .formatted(MainBeamException.quote(type)))
              .withFix("fill in the manual connection URL");
    };
  }

  private String oracleAddress(String server, String database) {
    String bare = database.replaceFirst("^[/:]", "");
    if (server.isEmpty() || connectionType.matches("TNS_ALIAS|DESCRIPTOR")) {
      return database;
    }
    return connectionType.equals("SERVICE_NAME")
            || (database.startsWith("/") && !connectionType.equals("SID"))
        ? "//" + server + "/" + bare
        : server + ":" + bare;
  }

  private Map<String, String> properties(String type, Dialect dialect, Variables variables) {
    Map<String, String> properties = new HashMap<>();
    if (dialect == Dialect.MYSQL) {
      properties.put("rewriteBatchedStatements", "true");
    }
    String prefix = OPTION + type + ".";
    for (String key : attributes == null ? Set.<String>of() : attributes.keySet()) {
      String value = attribute(key);
      if (key.regionMatches(true, 0, prefix, 0, prefix.length())
          && !value.isEmpty()
          && !value.equals("><EMPTY><")) {
        properties.put(
            variables.resolveFully(key.substring(prefix.length())),
            Passwords.readOption(key, value, variables));
      }
    }
    Map.of(
            "user",
            variables.resolveFully(username),
            "password",
            Passwords.read(password, variables))
        .forEach((key, value) -> {
          if (!value.isEmpty()) {
            properties.put(key, value);
          }
        });
    return properties;
  }

  private String attribute(String key) {
    return attributes == null ? "" : attributes.getOrDefault(key, "");
  }

  private boolean isOn(String key) {
    return Texts.isYes(attribute(key));
  }

  private static String after(String prefix, String value) {
    return value.isEmpty() ? "" : prefix + value;
  }
}
