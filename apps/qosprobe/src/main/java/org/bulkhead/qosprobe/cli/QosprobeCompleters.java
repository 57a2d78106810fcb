package org.bulkhead.qosprobe.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.bulkhead.qosprobe.analysis.SeriesType;
import org.bulkhead.qosprobe.plan.Experiment;
import org.bulkhead.qosprobe.report.ReportFile;
import org.bulkhead.qosprobe.run.DefaultQosprobeService;
import org.bulkhead.qosprobe.run.RunScheduler;
import org.onlab.osgi.DefaultServiceDirectory;

/** What Tab offers. */
public final class QosprobeCompleters {
    private QosprobeCompleters() {}

    private static Stream<String> field(JsonNode rows, String name) {
        return Streams.stream(rows).map(row -> row.path(name).asText());
    }

    private static RunScheduler runs() {
        return DefaultServiceDirectory.getService(RunScheduler.class);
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
            return runs().tokens().names().stream();
        }
    }

    @Service
    public static final class AllRuns extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return field(runs().list(Map.of()).path("runs"), "id");
        }
    }

    @Service
    public static final class RunningRuns extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return field(runs().list(Map.of("state", "running")).path("runs"), "id");
        }
    }

    @Service
    public static final class Devices extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return field(
                    DefaultServiceDirectory.getService(DefaultQosprobeService.class)
                            .profiles(Map.of())
                            .path("profiles"),
                    "device");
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
