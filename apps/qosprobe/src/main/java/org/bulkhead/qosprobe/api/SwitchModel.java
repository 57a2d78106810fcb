package org.bulkhead.qosprobe.api;

import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.SafeText;

/** A switch's description of itself. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class SwitchModel {
    public final String manufacturer;
    public final String hardware;
    public final String firmware;

    @Override
    public String toString() {
        return SafeText.printable(String.join(" ", manufacturer, hardware, firmware));
    }
}
