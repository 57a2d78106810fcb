package org.bulkhead.fwoffload.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.bulkhead.common.json.Json;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Settings;

/** Will learn from ended connections which first packets begin an elephant. So far it only counts them. */
public final class Learner {
    private long learnt;

    /** Training runs on {@code background}. {@code store} is given each adopted model, on the caller's thread. */
    public Learner(Settings settings, Executor background, Consumer<JsonNode> store) {}

    public void configure(Settings settings) {}

    /** Takes up a stored model, or fails with a {@link org.bulkhead.common.Problem}. */
    public void restore(JsonNode stored) {}

    public void learn(ConnectionRecord record) {
        learnt++;
    }

    public ObjectNode quality() {
        return Json.object().put("learnt", learnt).put("trained", false);
    }
}
