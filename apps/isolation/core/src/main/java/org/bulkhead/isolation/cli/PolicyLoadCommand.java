package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;
import org.bulkhead.northbound.api.UserDocument;

@Service
@Command(scope = "isolation", name = "policy-load", description = "Replaces the policy by a file on the controller")
public final class PolicyLoadCommand extends PolicyChangeCommand {
    @Argument(index = 0, name = "file", description = "JSON, or YAML if it ends in .yaml or .yml", required = true)
    @Completion(FileCompleter.class)
    private String file;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        return read(file, document -> policy.replace(document, UserDocument.Format.ofFileName(file)));
    }
}
