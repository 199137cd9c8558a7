package io.mainbeam.transform.random;

import static com.google.common.base.Preconditions.checkArgument;

import io.mainbeam.value.Words;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.random.RandomGenerator;
import net.datafaker.Faker;
import net.datafaker.service.FakeValuesService;
import net.datafaker.service.FakerContext;
import net.datafaker.service.RandomService;
import org.jspecify.annotations.Nullable;

/** Datafaker for one thread and one locale, which spares it atomic updates and weak caches. */
final class SoloFaker {
  private static final class SeededBits implements RandomGenerator {
    private long state;

    @Override
    public long nextLong() {
      return Words.mix(++state);
    }

    @Override
    public int nextInt(int bound) {
      checkArgument(bound > 0, "bound must be positive");
      return (int) Math.multiplyHigh(nextLong() >>> 1, 2L * bound);
    }
  }

  private static final class RememberedLists extends FakeValuesService {
    private final Map<String, Object> byKey = new HashMap<>();

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The library's signature.
    public <T> @Nullable T fetchObject(String key, FakerContext context) {
      Object found = byKey.get(key);
      if (found == null) {
        found = super.fetchObject(key, context);
        byKey.put(key, found);
      }
      return (T) found;
    }
  }

  private final SeededBits bits = new SeededBits();
  private final Faker faker;

  SoloFaker(Locale locale) {
    faker = new Faker(new RememberedLists(), new FakerContext(locale, new RandomService(bits)));
  }

  Faker faker() {
    return faker;
  }

  /** What the faker makes next follows from the seed alone. */
  void seed(long seed) {
    bits.state = seed;
  }
}
