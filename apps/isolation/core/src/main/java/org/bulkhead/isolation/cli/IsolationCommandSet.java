package org.bulkhead.isolation.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class IsolationCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                AccessReportCommand.class,
                AuditCommand.class,
                AuditModeCommand.class,
                BindingsCommand.class,
                ConnectionsCommand.class,
                DeviceCandidatesCommand.class,
                DeviceConfirmCommand.class,
                DeviceDismissCommand.class,
                DevicesImportCommand.class,
                LinkDrainCommand.class,
                EnforceCommand.class,
                ExtendCommand.class,
                GrantCommand.class,
                GrantsCommand.class,
                IsolationCompleters.AddressCompleter.class,
                IsolationCompleters.AuditModeCompleter.class,
                IsolationCompleters.BindingCompleter.class,
                IsolationCompleters.GrantCompleter.class,
                IsolationCompleters.InspectionCompleter.class,
                IsolationCompleters.ProtocolCompleter.class,
                IsolationCompleters.QuarantineCompleter.class,
                IsolationCompleters.RuleCompleter.class,
                IsolationCompleters.ServiceCompleter.class,
                IsolationCompleters.TrunkCompleter.class,
                IsolationStatusCommand.class,
                LinkHistoryCommand.class,
                LinkSpeedCommand.class,
                LinksCommand.class,
                MovesCommand.class,
                ObservationsClearCommand.class,
                ObservationsCommand.class,
                PolicyCommand.class,
                PolicyLoadCommand.class,
                ProposeCommand.class,
                QuarantineCommand.class,
                QuarantinesCommand.class,
                ReleaseCommand.class,
                RevisionDiffCommand.class,
                RevisionsCommand.class,
                RevokeCommand.class,
                RollbackCommand.class,
                RuleRemoveCommand.class,
                RuleSetCommand.class,
                RulesCommand.class,
                ServiceRemoveCommand.class,
                ServiceSetCommand.class,
                ServicesCommand.class,
                SplitsCommand.class,
                TraceCommand.class,
                TrunkAcceptCommand.class,
                TrunkForgetCommand.class,
                TrunksCommand.class,
                UnbindCommand.class,
                VerifyCommand.class);
    }
}
