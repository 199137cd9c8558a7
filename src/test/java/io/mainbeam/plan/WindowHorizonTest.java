package io.mainbeam.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WindowHorizonTest {
  @Test
  void aMessageIsReleasedWhenItsLastSlidingWindowExpires() {
    WindowHorizon horizon =
        new WindowHorizon(List.of(new Windowing(Windowing.Kind.SLIDING, 60, 10, 5, true)), 0);
    assertThat(horizon.getReleaseTime(127)).isEqualTo(120 + 60 + 5);
  }

  @Test
  void exactlyTheMessagesFromTheEarliestHeldTimeAreUnreleased() {
    Random random = new Random(3);
    for (int trial = 0; trial < 2000; trial++) {
      List<Windowing> windowings =
          Stream.generate(() ->
                  new Windowing(
                      Windowing.Kind.SLIDING,
                      1 + random.nextInt(50),
                      1 + random.nextInt(20),
                      random.nextInt(9),
                      true))
              .limit(random.nextInt(4))
              .toList();
      WindowHorizon horizon = new WindowHorizon(windowings, random.nextInt(7));
      long watermark = random.nextInt(1000) - 500L;
      long held = horizon.getEarliestHeldTime(watermark);
      assertThat(horizon.getReleaseTime(held)).as("%s", horizon).isGreaterThan(watermark);
      assertThat(horizon.getReleaseTime(held - 1)).as("%s", horizon).isLessThanOrEqualTo(watermark);
    }
  }
}
