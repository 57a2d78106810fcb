package org.bulkhead.southbound.api;

import java.util.Optional;
import org.onosproject.net.DeviceId;

/** What has been measured of the switches. qosprobe provides this service, and the other apps work without it. */
public interface SwitchProfileService {
    /** Empty if the switch was never probed. Answers from memory, on any thread, and is asked about once a second. */
    Optional<SwitchProfile> profileOf(DeviceId device);
}
