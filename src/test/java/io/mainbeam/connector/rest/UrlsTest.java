package io.mainbeam.connector.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlsTest {
  @ParameterizedTest
  @CsvSource({
    "http://h:81, next, http://h:81/next",
    "http://h/a/b?page=1, ?page=2, http://h/a/b?page=2",
    "http://h/a/b, ../c, http://h/c"
  })
  void followsARelativeRedirect(URI base, String location, String target) {
    assertThat(Urls.resolve(base, location)).hasToString(target);
  }

  @ParameterizedTest
  @CsvSource({
    "http://u:pw@h/a?k=1, http://h/a",
    "http://u:p/w@h/a, http://...",
    "http://u:p;w@h, http://...",
    "http://h/hooks/k3Jd92mQx71LpZ04bTnV/orders-by-customer-and-day,"
        + " http://h/hooks/***/orders-by-customer-and-day",
    "u:p#w@h, ...",
    "http://h:81/a?to=me@h&k=1, http://h:81/a",
    "http://h/a?to=me@h&k=1, http://h/a"
  })
  void showsNoSecret(String url, String shown) {
    assertThat(Urls.shown(url)).isEqualTo(shown);
  }

  @Test
  void aServerIsTheSameWithItsUsualPort() {
    assertThat(Urls.sameServer(URI.create("https://h/"), URI.create("https://H:443/a"))).isTrue();
    assertThat(Urls.sameServer(URI.create("https://h/"), URI.create("https://h:80/a"))).isFalse();
  }
}
