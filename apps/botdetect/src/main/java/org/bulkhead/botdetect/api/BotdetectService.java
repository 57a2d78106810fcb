package org.bulkhead.botdetect.api;

import java.util.List;
import java.util.Optional;
import org.bulkhead.northbound.api.Actor;
import org.onlab.packet.IpAddress;

/** botdetect, as REST and the shell use it. A change returns once it is stored. */
public interface BotdetectService {
    BotdetectStatus status();

    /** Bots first. */
    List<ListedHost> hosts();

    ListedHost host(IpAddress address);

    /** Takes a host off the lists, ends the quarantine that botdetect gave it, and remembers why it was listed. */
    Dismissal dismiss(Dismissal.DismissalRequest request, Actor actor);

    List<Dismissal> dismissals();

    Dismissal removeDismissal(String id, Actor actor);

    BotdetectSettings settings();

    /** Empty restores the defaults. */
    BotdetectSettings configure(Optional<BotdetectSettings> settings, Actor actor);

    BotdetectStatus setModel(Optional<FlowModel> model, Actor actor);
}
