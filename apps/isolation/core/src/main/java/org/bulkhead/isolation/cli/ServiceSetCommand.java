package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.json.PolicyOperations;
import org.bulkhead.isolation.json.PolicyOperations.Section;

@Service
@Command(scope = "isolation", name = "service-set", description = "Adds a service, or replaces the one of that name")
public final class ServiceSetCommand extends PolicyChangeCommand {
    @Option(name = "--address", description = "An address or prefix; repeatable", multiValued = true)
    private List<String> addresses;

    @Option(name = "--protocol", description = "tcp, udp or icmp; repeatable", multiValued = true)
    @Completion(ProtocolCompleter.class)
    private List<String> protocols;

    @Option(name = "--port", description = "A port or a range such as 8000-8010; repeatable", multiValued = true)
    private List<String> ports;

    @Option(name = "--attachment", description = "Its switch and port")
    private String attachment;

    @Option(name = "--vlan", description = "The VLAN tag on that port")
    private String vlan;

    @Option(name = "--mac", description = "The only MAC address that may serve it")
    private String mac;

    @Option(name = "--router", description = "The router that it is behind")
    private String router;

    @Option(name = "--group", description = "Whose members may enable it; repeatable", multiValued = true)
    private List<String> groups;

    @Option(name = "--approvers", description = "The group that must approve that")
    private String approvers;

    @Option(name = "--max-seconds", description = "The longest that a user may enable it for")
    private String maxSeconds;

    @Option(name = "--inspection", description = "none, stateful or application")
    @Completion(InspectionCompleter.class)
    private String inspection;

    @Option(name = "--proactive", description = "Place its rules with the grant, for any client port")
    private boolean proactive;

    @Option(name = "--qos-class", description = "The name of one of the policy's qosClasses")
    private String qosClass;

    @Option(name = "--description", description = "What users read in the portal")
    private String description;

    @Argument(index = 0, name = "name", description = "The service", required = true)
    @Completion(ServiceCompleter.class)
    private String name;

    @Override
    protected JsonNode change(PolicyOperations policy, Actor actor) {
        ObjectNode entry = Json.object()
                .put("name", name)
                .put("description", description)
                .put("attachment", attachment)
                .put("vlan", vlan)
                .put("mac", mac)
                .put("router", router)
                .put("approvers", approvers)
                .put("inspection", inspection)
                .put("proactive", proactive)
                .put("qosClass", qosClass)
                .put("maxSeconds", maxSeconds);
        putAll(entry, "addresses", addresses);
        putAll(entry, "protocols", protocols);
        putAll(entry, "ports", ports);
        putAll(entry, "groups", groups);
        return policy.put(Section.SERVICES, name, Input.of(entry), actor);
    }
}
