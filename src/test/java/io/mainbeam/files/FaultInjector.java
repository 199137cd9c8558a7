package io.mainbeam.files;

import io.mainbeam.beam.BeamFiles;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Local storage with a fault at one step of a commit. A step is one change to one file, counted
 * from the first lock.
 */
public final class FaultInjector implements InvocationHandler {
  public static final String MESSAGE = "injected fault";

  private static final Set<String> CHANGES =
      Set.of("create", "rename", "preserve", "delete", "deleteFolder", "copyPermissions");

  public enum Fault {
    /** The step fails without effect. */
    ERROR,
    /** The step takes effect but reports a failure, as when a response is lost. */
    LOST_RESPONSE,
    /** Neither the step nor any later call takes effect, as when the process is killed. */
    CRASH
  }

  private final FileStore delegate = new BeamFiles();
  private final Fault fault;
  private final int faultyStep;
  private boolean isCommitting;
  private int stepCount;

  public FaultInjector(Fault fault, int faultyStep) {
    this.fault = fault;
    this.faultyStep = faultyStep;
  }

  /** Ages the lock files below a directory, in place of waiting for their leases to expire. */
  public static void expireLocks(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      for (Path lock : paths.filter(path -> isLock(path.toString())).toList()) {
        Files.setLastModifiedTime(lock, FileTime.fromMillis(0));
      }
    }
  }

  public FileStore createStore() {
    return (FileStore)
        Proxy.newProxyInstance(
            FileStore.class.getClassLoader(), new Class<?>[] {FileStore.class}, this);
  }

  public synchronized boolean hasFired() {
    return stepCount > faultyStep;
  }

  @Override
  public synchronized Object invoke(Object proxy, Method method, Object[] arguments)
      throws Throwable {
    if (method.isDefault() && !CHANGES.contains(method.getName())) {
      return method.getName().equals("checkTarget")
          ? call(method, arguments)
          : InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    if (fault == Fault.CRASH && hasFired() && method.getExceptionTypes().length > 0) {
      throw new IOException(MESSAGE);
    }
    if (!CHANGES.contains(method.getName())) {
      return call(method, arguments);
    }
    if (!(arguments[0] instanceof List<?> paths)) {
      isCommitting |= isLock((String) arguments[0]);
      return runStep(method, arguments);
    }
    for (int index = 0; index < paths.size(); index++) {
      int start = index;
      runStep(
          method,
          Stream.of(arguments).map(list -> ((List<?>) list).subList(start, start + 1)).toArray());
    }
    return null;
  }

  private Object runStep(Method method, Object[] arguments) throws Throwable {
    if (!isCommitting || stepCount++ != faultyStep) {
      return call(method, arguments);
    }
    if (fault == Fault.LOST_RESPONSE && call(method, arguments) instanceof AutoCloseable stream) {
      stream.close();
    }
    throw new IOException(MESSAGE);
  }

  private Object call(Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(delegate, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static boolean isLock(String path) {
    return FileStore.nameOf(path).startsWith(FileStore.HIDDEN + "lock-");
  }
}
