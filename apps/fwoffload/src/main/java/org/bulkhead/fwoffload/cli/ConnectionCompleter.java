package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.completers.StringsCompleter;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.live.Tuples;
import org.onlab.osgi.DefaultServiceDirectory;

/** Offers the next field of each open connection whose earlier fields have been typed. */
@Service
public final class ConnectionCompleter implements Completer {
    @Override
    public int complete(Session session, CommandLine line, List<String> candidates) {
        List<String> typed = Arrays.asList(line.getArguments()).subList(0, line.getCursorArgumentIndex());
        StringsCompleter choices = new StringsCompleter();
        OffloadService app = DefaultServiceDirectory.getService(OffloadService.class);
        for (JsonNode connection : app.connections(Map.of()).get("connections")) {
            List<String> fields = Arrays.asList(Tuples.and());
            fields.replaceAll(name -> connection.get(name).asText());
            int next = typed.size() - typed.lastIndexOf(fields.get(0));
            if (!typed.contains("tcp") && !typed.contains("udp")) {
                choices.getStrings().add(fields.get(0));
            } else if (next < Math.min(fields.size(), typed.size())
                    && fields.subList(0, next).equals(typed.subList(typed.size() - next, typed.size()))) {
                choices.getStrings().add(fields.get(next));
            }
        }
        return choices.complete(session, line, candidates);
    }
}
