package io.mainbeam.transform;

/**
 * One kind of Hop transform: a record of its settings, filled by {@code Settings} from the {@code
 * <transform>} element, that describes its work as plan nodes. It touches no rows.
 */
public interface Transform {
  /** Throws {@link MainBeamException} for what is wrong; the binder adds the place. */
  Outputs bind(BindContext context);

  /**
   * What the error hop's code field says of a row on which a value failed. A transform that only
   * computes fields needs nothing more for its error hop.
   */
  default String errorCode() {
    return getClass().getSimpleName() + "001";
  }

  /** Whether the error hop's "fields" field names the failed field. Otherwise it is null. */
  default boolean reportsErrorField() {
    return true;
  }
}
