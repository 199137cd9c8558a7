package io.mainbeam.plan;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Place;
import java.io.Serializable;

/** A node's identity, which rules keep, and the transform that it came from. */
public record Label(int id, Place place) implements Serializable {
  /** Does some work, whose failure is this node's transform's unless it names another. */
  public void blame(Runnable work) {
    try {
      work.run();
    } catch (MainBeamException e) {
      throw e.at(place);
    }
  }

  @Override
  public String toString() {
    return MainBeamException.quote(place.transform());
  }
}
