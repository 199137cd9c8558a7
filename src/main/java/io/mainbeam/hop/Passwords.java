package io.mainbeam.hop;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Secrets;
import java.math.BigInteger;

/** Reads the passwords that Hop saves. Its "encryption" only hides them from a glance. */
public final class Passwords {
  private static final String PREFIX = "Encrypted ";
  private static final String SEED_VARIABLE = "HOP_TWO_WAY_PASSWORD_ENCODER_SEED";
  private static final String USUAL_SEED = "0933910847463829827159347601486730416058";

  private Passwords() {}

  /** Reads a secret setting, and registers its value for redaction. */
  public static String read(String saved, Variables variables) {
    String value = resolve(saved, variables);
    Secrets.register(value, saved.matches("\\$\\{[^}]+}") ? saved : Secrets.MASK);
    return value;
  }

  /** Reads an option, whose value is a secret if its name says so or if it is saved encrypted. */
  public static String readOption(String name, String saved, Variables variables) {
    return Secrets.isSecretName(name) || variables.resolve(saved).startsWith(PREFIX)
        ? read(saved, variables)
        : resolve(saved, variables);
  }

  /** A password may be hidden, name a variable, or name a variable whose value is hidden. */
  private static String resolve(String saved, Variables variables) {
    return saved.startsWith(PREFIX)
        ? reveal(saved, variables)
        : reveal(variables.resolveSecret("a password or an option", saved), variables);
  }

  private static String reveal(String text, Variables variables) {
    if (text.matches("(?s)AES2? .*")) {
      throw new MainBeamException(
              NOT_SUPPORTED, "passwords from Hop's AES encoder are not supported")
          .withFix("give the password in a variable, from the environment file");
    }
    if (!text.startsWith(PREFIX)) {
      return text;
    }
    String hidden = text.substring(PREFIX.length());
    try {
      BigInteger seed =
          new BigInteger(requireNonNullElse(variables.get(SEED_VARIABLE), USUAL_SEED));
      return hidden.isEmpty()
          ? ""
          : new String(new BigInteger(hidden, 16).xor(seed).toByteArray(), UTF_8);
    } catch (NumberFormatException e) {
      throw new MainBeamException(BAD_SETTING, "an encrypted password is damaged")
          .withFix("type it again in Hop, and check " + SEED_VARIABLE);
    }
  }
}
