package io.mainbeam.exec;

import io.mainbeam.plan.PlanNode;
import java.util.HashMap;
import java.util.Map;

/** Shares one thread's time out among the transforms of a stage. */
final class Stopwatch {
  /** The time of one transform. */
  static final class Account {
    private long nanos;
  }

  private final Map<String, Account> accounts = new HashMap<>();
  private Account current = new Account();
  private long since;

  Account accountOf(PlanNode node) {
    return accounts.computeIfAbsent(node.label().place().transform(), name -> new Account());
  }

  /** Charges the work to an account, apart from what it charges to others. */
  void charge(Account account, Runnable work) {
    Account outer = switchTo(account);
    work.run();
    switchTo(outer);
  }

  void report(Host host) {
    accounts.forEach((name, account) -> {
      host.count(Counters.nanosOf(name), account.nanos);
      account.nanos = 0;
    });
  }

  private Account switchTo(Account next) {
    long now = System.nanoTime();
    Account previous = current;
    previous.nanos += now - since;
    since = now;
    current = next;
    return previous;
  }
}
