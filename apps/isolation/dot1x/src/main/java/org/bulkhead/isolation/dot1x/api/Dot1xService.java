package org.bulkhead.isolation.dot1x.api;

import java.util.List;
import java.util.Optional;
import org.bulkhead.northbound.api.Actor;

/** What an operator can do with 802.1X. Only the leader has it.  */
public interface Dot1xService {
    Dot1xStatus status();

    Dot1xSettings.Dot1xInfo settings();

    /** Removing the settings ends every session. */
    Dot1xSettings.Dot1xInfo configure(Optional<Dot1xSettings> settings, Actor actor);

    /** Newest first. */
    List<Dot1xSession> sessions();

    /** Asks the server about the device now. It keeps its access meanwhile. */
    Dot1xSession reauthenticate(String id, Actor actor);

    /** Ends the device's access. It may sign in again. */
    Dot1xSession disconnect(String id, Actor actor);
}
