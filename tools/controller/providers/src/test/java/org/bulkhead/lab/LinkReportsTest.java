package org.bulkhead.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Link;
import org.onosproject.net.LinkKey;
import org.onosproject.net.link.DefaultLinkDescription;
import org.onosproject.net.link.LinkDescription;
import org.onosproject.net.link.LinkProviderService;

class LinkReportsTest {
    private static final Duration LIFETIME = Duration.ofNanos(10);
    private static final LinkDescription LINK = new DefaultLinkDescription(
            ConnectPoint.deviceConnectPoint("of:1/1"), ConnectPoint.deviceConnectPoint("of:2/1"), Link.Type.DIRECT);

    private final List<String> finished = new CopyOnWriteArrayList<>();
    private final LinkReports reports = new LinkReports(core(), () -> this.now);
    private Runnable duringRemoval = () -> {};
    private long now;

    @Test
    void aLinkGoesOnceWhenItsLastProbeIsTooOld() {
        reports.received(LINK, LIFETIME);
        now = 8;
        reports.received(LINK, LIFETIME);
        now = 16;
        reports.adopt(LinkKey.linkKey(LINK.src(), LINK.dst()), LIFETIME);
        reports.expire(link -> true);
        assertThat(finished).containsExactly("linkDetected", "linkDetected");

        now = 19;
        reports.expire(link -> true);
        reports.expire(link -> true);
        assertThat(finished).containsExactly("linkDetected", "linkDetected", "linkVanished");
    }

    @Test
    void aLinkThatAnotherNodeHearsIsLeftToIt() {
        reports.received(LINK, LIFETIME);
        now = 11;
        reports.expire(link -> false);

        assertThat(finished).containsExactly("linkDetected");
    }

    @Test
    void aProbeThatArrivesDuringARemovalIsReportedAfterIt() throws InterruptedException {
        Thread probe = new Thread(() -> reports.received(LINK, LIFETIME));
        duringRemoval = () -> {
            probe.start();
            while (probe.getState() == Thread.State.RUNNABLE) {
                Thread.yield();
            }
        };
        reports.received(LINK, LIFETIME);
        now = 11;
        reports.expire(link -> true);
        probe.join();

        assertThat(finished).containsExactly("linkDetected", "linkVanished", "linkDetected");
    }

    private LinkProviderService core() {
        Class<?>[] type = {LinkProviderService.class};
        return (LinkProviderService) Proxy.newProxyInstance(type[0].getClassLoader(), type, (self, method, args) -> {
            if (method.getName().equals("linkVanished")) {
                duringRemoval.run();
            }
            finished.add(method.getName());
            return null;
        });
    }
}
