package org.bulkhead.isolation.api;

import java.util.List;
import java.util.Set;
import org.onosproject.net.DeviceId;

/** What an 802.1X authenticator needs to hear, in the order in which it happens. It is called on the engine's thread, and must not wait. */
public interface PortAccessListener {
    /** Comes first, with the devices that are plugged in and the switches that are connected. */
    void onAttached(List<Binding> devices, Set<DeviceId> switches);

    /** A device is new, is back, has moved or has changed. */
    void onDevice(Binding device);

    /** Its port went down, it was unbound, or another device took its MAC address over. */
    void onDeviceGone(String binding);

    void onSwitch(DeviceId device, boolean connected);

    /** Gives what follows the EtherType. */
    void onEapol(Binding sender, byte[] eapol);
}
