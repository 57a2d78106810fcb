package org.bulkhead.fwoffload.cli;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.ConnectionFields;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.onlab.osgi.DefaultServiceDirectory;

/** Offers the next field of each open connection whose earlier fields have been typed. */
@Service
public final class ConnectionCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return choicesAfter(List.of());
    }

    @Override
    protected Stream<?> choicesAfter(List<String> typed) {
        OffloadService app = DefaultServiceDirectory.getService(OffloadService.class);
        return next(Lists.transform(app.connections(), open -> open.connection), typed);
    }

    static Stream<String> next(List<ConnectionFields> connections, List<String> typed) {
        int protocol = Math.max(typed.lastIndexOf("tcp"), typed.lastIndexOf("udp"));
        List<String> given = typed.subList(protocol < 0 ? typed.size() : protocol, typed.size());
        return connections.stream()
                .map(ConnectionCompleter::fields)
                .filter(fields -> given.size() < fields.size()
                        && fields.subList(0, given.size()).equals(given))
                .map(fields -> fields.get(given.size()))
                .distinct();
    }

    private static List<String> fields(ConnectionFields of) {
        return Lists.transform(
                List.of(of.protocol, of.source, of.sourcePort, of.destination, of.destinationPort), Object::toString);
    }
}
