package io.mainbeam.value;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;

import io.mainbeam.error.MainBeamException;
import java.math.BigDecimal;
import java.math.BigInteger;

/** BigNumbers in vectors: the scale, then the digits, with trailing zeros dropped. */
public final class Decimals {
  /** Keeps a value such as 1E999999999 from filling the memory when it is printed or added. */
  public static final int LARGEST_SCALE = 10_000;

  private Decimals() {}

  public static BigDecimal read(Vector vector, int row) {
    return isShort(vector, row)
        ? BigDecimal.valueOf(shortDigits(vector, row), scale(vector, row))
        : new BigDecimal(
            new BigInteger(
                vector.heap(), vector.start(row) + Short.BYTES, vector.length(row) - Short.BYTES),
            scale(vector, row));
  }

  /** Whether the digits fit in a long. */
  public static boolean isShort(Vector vector, int row) {
    return vector.length(row) == Short.BYTES + Long.BYTES;
  }

  public static long shortDigits(Vector vector, int row) {
    return Words.get(vector.heap(), vector.start(row) + Short.BYTES);
  }

  public static int scale(Vector vector, int row) {
    return (short) Words.partial(vector.heap(), vector.start(row), Short.BYTES);
  }

  public static void write(BigDecimal value, VectorBuilder out) {
    BigDecimal plain = inRange(value.stripTrailingZeros());
    BigInteger digits = plain.unscaledValue();
    if (digits.bitLength() < Long.SIZE) {
      write(digits.longValue(), plain.scale(), out);
    } else {
      out.bytes().putWord(plain.scale(), Short.BYTES);
      out.addBytes(digits.toByteArray());
    }
  }

  public static void write(long unscaled, int scale, VectorBuilder out) {
    long digits = unscaled;
    int places = digits == 0 ? 0 : scale;
    for (; digits != 0 && digits % 10 == 0; digits /= 10) {
      places--;
    }
    out.bytes().putWord(places, Short.BYTES);
    out.bytes().putWord(digits, Long.BYTES);
    out.endBytes();
  }

  /** The decimal that a Number prints as. */
  public static BigDecimal of(double number) {
    if (!Double.isFinite(number)) {
      throw new MainBeamException(BAD_VALUE, number + " is not a finite number")
          .withFix("filter such rows out first; a division by zero makes them");
    }
    return BigDecimal.valueOf(number);
  }

  /** Drops the fraction, as Hop does, but fails where Hop would wrap around. */
  public static long toLong(BigDecimal value) {
    BigInteger whole = inRange(value).toBigInteger();
    if (whole.bitLength() >= Long.SIZE) {
      throw overflow(value.toString());
    }
    return whole.longValue();
  }

  public static MainBeamException overflow(String what) {
    return new MainBeamException(BAD_VALUE, what + " does not fit in an Integer")
        .withFix("use the type BigNumber");
  }

  static BigDecimal inRange(BigDecimal value) {
    if (Math.abs((long) value.scale()) > LARGEST_SCALE) {
      throw new MainBeamException(
          BAD_VALUE,
          "%s has an exponent beyond the limit of %s"
              .formatted(MainBeamException.quote(value.toString()), LARGEST_SCALE));
    }
    return value;
  }
}
