package org.bulkhead.onoscompat.topology;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.Workaround;
import org.bulkhead.runtime.api.Lifecycle;
import org.onlab.packet.Ethernet;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Link;
import org.onosproject.net.LinkKey;
import org.onosproject.net.link.DefaultLinkDescription;
import org.onosproject.net.link.LinkListener;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.link.LinkStore;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.provider.ProviderId;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Lets ONOS find a link again that its store has lost for good.
 *
 * <p>If a probe arrives while the store is removing its link, as when probes come late in a flood, the store keeps the
 * link's description but forgets its provider. It then takes each later probe for no news, and refuses to remove the
 * description. Only a different description brings the provider back.
 */
@Component(
        immediate = true,
        service = {})
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_link_repair.py::test_links_whose_provider_the_store_has_forgotten_return")
@Slf4j
public final class LostLinkRepair {
    /** Longer than ONOS's 3 s between probes. */
    private static final long CHECK_MILLIS = 4_000;

    private static final int ATTEMPTS = 3;
    private static final int MAX_LINKS = 100_000;

    @Reference
    LinkService links;

    @Reference
    LinkStore store;

    @Reference
    PacketService packets;

    private final Lifecycle running = new Lifecycle();
    private final Cache<LinkKey, KnownLink> known =
            CacheBuilder.newBuilder().maximumSize(MAX_LINKS).build();

    /** The ports that have received a probe since the last check. */
    private final Set<ConnectPoint> probed = ConcurrentHashMap.newKeySet();

    @Activate
    void activate() {
        running.start(log, "A link that expires in a flood may not return", () -> {
            LinkListener listener = event -> remember(event.subject());
            links.addListener(listener);
            running.own(() -> links.removeListener(listener));
            links.getLinks().forEach(this::remember);
            PacketProcessor processor = this::onPacket;
            packets.addProcessor(processor, PacketProcessor.observer(0));
            running.own(() -> packets.removeProcessor(processor));
            Lifecycle.repeat(running.thread("bulkhead-link-repair"), this::check, CHECK_MILLIS);
        });
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void remember(Link link) {
        if (link.type() != Link.Type.EDGE) {
            known.put(LinkKey.linkKey(link), new KnownLink(link.providerId()));
        }
    }

    private void onPacket(PacketContext context) {
        Ethernet frame = context.inPacket().parsed();
        if (frame != null
                && (frame.getEtherType() == Ethernet.TYPE_LLDP || frame.getEtherType() == Ethernet.TYPE_BSN)) {
            probed.add(context.inPacket().receivedFrom());
        }
    }

    private void check() {
        Set<ConnectPoint> probedPorts = Set.copyOf(probed);
        probed.removeAll(probedPorts);
        known.asMap().forEach((key, link) -> {
            boolean wasMissing = link.missing;
            link.missing = links.getLink(key.src(), key.dst()) == null;
            if (wasMissing && link.missing && probedPorts.contains(key.dst())) {
                clear(key, link.provider);
                link.missing = false;
                if (++link.attempts == ATTEMPTS) {
                    known.asMap().remove(key, link);
                }
            }
        });
    }

    /** It claims no link: no app routes over an EDGE link, and only the provider's next probe adds the real one. */
    private void clear(LinkKey key, ProviderId provider) {
        log.info("{} receives probes, but ONOS has no link from {}; clearing that link's entry", key.dst(), key.src());
        store.createOrUpdateLink(provider, new DefaultLinkDescription(key.src(), key.dst(), Link.Type.EDGE));
        store.removeLink(key.src(), key.dst());
    }

    @RequiredArgsConstructor
    private static final class KnownLink {
        final ProviderId provider;
        boolean missing;
        int attempts;
    }
}
