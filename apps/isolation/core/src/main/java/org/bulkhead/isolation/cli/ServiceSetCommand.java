package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;
import org.bulkhead.isolation.web.PolicyEditor.Section;

@Service
@Command(scope = "isolation", name = "service-set", description = "Adds a service, or replaces the one of that name")
public final class ServiceSetCommand extends PolicyChangeCommand {
    @Option(name = "--address", description = "An address, a prefix or a $set; repeatable", multiValued = true)
    private List<String> addresses;

    @Option(
            name = "--hostname",
            description = "A DNS name, or one such as *.example.com; repeatable",
            multiValued = true)
    private List<String> hostnames;

    @Option(
            name = "--sender",
            description = "Who sends the stream to its group address; repeatable",
            multiValued = true)
    private List<String> senders;

    @Option(name = "--helper", description = "ftp, tftp, sip, or dns for a trusted resolver")
    private String helper;

    @Option(
            name = "--protocol",
            description = "tcp, udp, icmp, esp or any other IP protocol; repeatable",
            multiValued = true)
    @Completion(IsolationCompleters.ProtocolCompleter.class)
    private List<String> protocols;

    @Option(name = "--port", description = "Such as 443, 8000-8010 or udp/53; repeatable", multiValued = true)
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

    @Option(name = "--approvers", description = "A group that may approve that; repeatable", multiValued = true)
    private List<String> approvers;

    @Option(
            name = "--standing-group",
            description = "Whose members have it from sign-in; repeatable",
            multiValued = true)
    private List<String> standingGroups;

    @Option(name = "--bundle", description = "A bundle that it is in; repeatable", multiValued = true)
    private List<String> bundles;

    @Option(name = "--max-seconds", description = "The longest that a user may enable it for")
    private String maxSeconds;

    @Option(name = "--second-factor", description = "A user must have shown a second factor to enable it")
    private boolean secondFactor;

    @Option(name = "--recent-sign-in-seconds", description = "A user must have signed in within this time to enable it")
    private String recentSignInSeconds;

    @Option(name = "--inspection", description = "none, stateful or application")
    @Completion(IsolationCompleters.InspectionCompleter.class)
    private String inspection;

    @Option(name = "--proactive", description = "Place its rules with the grant, for any client port")
    private boolean proactive;

    @Option(name = "--qos-class", description = "The name of one of the policy's qosClasses")
    private String qosClass;

    @Option(name = "--description", description = "What users read in the portal")
    private String description;

    @Argument(index = 0, name = "name", description = "The service", required = true)
    @Completion(IsolationCompleters.ServiceCompleter.class)
    private String name;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        return policy.put(Section.SERVICES, name, arguments(ServiceDocument.class));
    }
}
