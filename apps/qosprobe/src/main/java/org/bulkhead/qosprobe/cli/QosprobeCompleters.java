package org.bulkhead.qosprobe.cli;

import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.bulkhead.qosprobe.analysis.SeriesType;
import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.report.ReportFile;
import org.onlab.osgi.DefaultServiceDirectory;

/** What Tab offers. */
public final class QosprobeCompleters {
    private QosprobeCompleters() {}

    private static QosprobeService qosprobe() {
        return DefaultServiceDirectory.getService(QosprobeService.class);
    }

    @Service
    public static final class Experiments extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return Arrays.stream(Experiment.values());
        }
    }

    @Service
    public static final class Settings extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            Stream<String> own = Arrays.stream(Experiment.values()).flatMap(experiment -> experiment.settings.stream());
            return Stream.concat(Stream.of("port", "trials"), own).distinct().map(name -> name + "=");
        }
    }

    @Service
    public static final class Agents extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return qosprobe().agentTokens().names().stream();
        }
    }

    @Service
    public static final class AllRuns extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return qosprobe().runs().stream().map(run -> run.id);
        }
    }

    @Service
    public static final class RunningRuns extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return qosprobe().runs().stream().filter(run -> !run.hasEnded()).map(run -> run.id);
        }
    }

    @Service
    public static final class Devices extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return qosprobe().profiles().stream().map(profile -> profile.device);
        }
    }

    @Service
    public static final class Formats extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return Arrays.stream(ReportFile.Format.values());
        }
    }

    @Service
    public static final class Plots extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return Arrays.stream(SeriesType.values());
        }
    }
}
