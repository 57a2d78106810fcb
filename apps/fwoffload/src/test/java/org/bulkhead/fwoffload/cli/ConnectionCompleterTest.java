package org.bulkhead.fwoffload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Collectors;
import org.bulkhead.fwoffload.api.ConnectionFields;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onlab.packet.IpAddress;

class ConnectionCompleterTest {
    private static final List<ConnectionFields> OPEN = Lists.transform(
            List.of(
                    from(Protocol.TCP, "10.0.0.11", 4000),
                    from(Protocol.TCP, "10.0.0.11", 4001),
                    from(Protocol.UDP, "10.0.0.12", 4002)),
            ConnectionFields::new);

    @ParameterizedTest
    @CsvSource({
        "veto, tcp udp",
        "veto --reason odd udp, 10.0.0.12",
        "veto tcp 10.0.0.11, 4000 4001",
        "veto tcp 10.0.0.12, ''",
        "veto tcp 10.0.0.11 4001 10.0.1.12, 5201",
        "veto tcp 10.0.0.11 4001 10.0.1.12 5201, ''"
    })
    void itOffersWhatFollowsTheTypedFields(String typed, String offered) {
        assertThat(ConnectionCompleter.next(OPEN, List.of(typed.split(" "))).collect(Collectors.joining(" ")))
                .isEqualTo(offered);
    }

    @Test
    void itIsOfTheKindThatAClusterRelaysToItsLeader() {
        assertThat(ConnectionCompleter.class).isAssignableTo(ChoicesCompleter.class);
    }

    private static FiveTuple from(Protocol protocol, String source, int port) {
        return new FiveTuple(protocol, IpAddress.valueOf(source), port, IpAddress.valueOf("10.0.1.12"), 5201);
    }
}
