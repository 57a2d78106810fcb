package org.bulkhead.qosprobe.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.qosprobe.api.ProbeRequest;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;

@Service
@Command(scope = "qosprobe", name = "start", description = "Starts an experiment between two agents")
public final class RunStartCommand extends ShellCommand {
    @Argument(index = 0, name = "experiment", description = "What to find out", required = true)
    @Completion(QosprobeCompleters.Experiments.class)
    private String experiment;

    @Argument(index = 1, name = "source", description = "The agent that sends", required = true)
    @Completion(QosprobeCompleters.Agents.class)
    private String source;

    @Argument(index = 2, name = "sink", description = "The agent behind the bottleneck", required = true)
    @Completion(QosprobeCompleters.Agents.class)
    private String sink;

    @Argument(index = 3, name = "settings", description = "Such as trials=5 or queues=0,3", multiValued = true)
    @Completion(QosprobeCompleters.Settings.class)
    private List<String> settings;

    @Option(name = "--fill-table", description = "Allow table-capacity to fill the switch's table")
    private boolean fillTable;

    @Option(name = "--wait", description = "Show progress until the run has ended")
    private boolean wait;

    @Override
    protected void run() {
        Actor actor = admin();
        ObjectNode body = Json.object();
        for (String setting : settings == null ? List.<String>of() : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw ApiException.invalid("settings", SafeText.quoted(setting) + " is not NAME=VALUE");
            }
            List<String> values = Splitter.on(',').splitToList(parts[1]);
            body.set(parts[0], values.size() > 1 ? Json.tree(values) : body.textNode(parts[1]));
        }
        body.put("experiment", experiment).put("source", source).put("sink", sink);
        if (fillTable) {
            body.put("fillTable", true);
        }
        ProbeRun run = service(QosprobeService.class).start(UserInput.of(body).as(ProbeRequest.class), actor);
        run = wait ? await(run) : run;
        print(run, RunCommand.describe(run));
    }

    private ProbeRun await(ProbeRun started) {
        ProbeRun run = started;
        String shown = "";
        while (!run.hasEnded()) {
            if (!run.activity.equals(shown)) {
                shown = run.activity;
                showProgress(RunCommand.describe(run).get(0));
            }
            try {
                Thread.sleep(200);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt(); // Ctrl-C ends the waiting, and not the run.
                break;
            }
            run = service(QosprobeService.class).run(run.id);
        }
        return run;
    }
}
