package io.mainbeam.launch;

import com.google.common.base.Throwables;

/**
 * Chooses between the two copies of a runner's classes, and of our sessions, that the shaded jar
 * holds. The POM relocates the copies for Spark 4 and Flink 2.
 */
final class RelocatedClasses {
  private RelocatedClasses() {}

  /** Returns the copy of {@code original} that links with the engine on the class path. */
  static <T> Class<? extends T> select(Class<? extends T> original, Class<T> supertype) {
    String className = original.getName();
    if (SupportedVersions.isSpark4(Clusters.findSparkVersion())) {
      className = className.replaceFirst("runners\\.spark|launch\\.Spark", "$0\\4");
    }
    if (SupportedVersions.isFlink2(Clusters.findFlinkVersion())) {
      className = className.replaceFirst("runners\\.flink|launch\\.Flink", "$0\\2");
    }
    try {
      return Class.forName(className, false, original.getClassLoader()).asSubclass(supertype);
    } catch (ClassNotFoundException e) {
      throw new LinkageError("only the shaded jar has the class " + className, e);
    }
  }

  static Session createSession(Class<? extends Session> original, Object... arguments) {
    try {
      return (Session)
          select(original, Session.class).getDeclaredConstructors()[0].newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      Throwables.throwIfUnchecked(e.getCause() == null ? e : e.getCause());
      throw new LinkageError("cannot create a " + original.getSimpleName(), e);
    }
  }
}
