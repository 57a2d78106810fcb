package org.bulkhead.isolation.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.onlab.osgi.DefaultServiceDirectory;

/** What Tab offers for the arguments of isolation's commands. */
public final class IsolationCompleters {
    private IsolationCompleters() {}

    private static IsolationService isolation() {
        return DefaultServiceDirectory.getService(IsolationService.class);
    }

    @Service
    public static final class AddressCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return isolation().bindings().stream().flatMap(binding -> binding.addresses().stream());
        }
    }

    @Service
    public static final class AuditModeCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return Stream.concat(Stream.of("all", "off"), isolation().policy().networks.stream());
        }
    }

    @Service
    public static final class BindingCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return isolation().bindings().stream().map(binding -> binding.id);
        }
    }

    @Service
    public static final class GrantCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return isolation().grants().stream().map(grant -> grant.id);
        }
    }

    @Service
    public static final class InspectionCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return Stream.of(Inspection.values());
        }
    }

    @Service
    public static final class ProtocolCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return Protocol.withNames();
        }
    }

    @Service
    public static final class QuarantineCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return isolation().quarantines().stream().map(quarantine -> quarantine.address);
        }
    }

    @Service
    public static final class RuleCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return isolation().policy().document.rules.stream().map(rule -> rule.name);
        }
    }

    @Service
    public static final class ServiceCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return isolation().policy().services.stream().map(service -> service.name);
        }
    }

    @Service
    public static final class TrunkCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return isolation().trunks().stream().map(trunk -> trunk.port);
        }
    }
}
