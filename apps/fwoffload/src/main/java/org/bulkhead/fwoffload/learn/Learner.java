package org.bulkhead.fwoffload.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.runtime.api.Json;

/**
 * Learns from ended connections which first packets begin an elephant. It retrains now and then on the latest ones, and
 * adopts the new model only if that wins a {@link Trial}. One thread calls it, and never waits for the training.
 */
public final class Learner {
    static final int MIN_OF_A_CLASS = 5;

    private static final int WINDOW = 20_000;
    /** Training is due whenever the connections have doubled, within these bounds. */
    private static final int MIN_PAUSE = 100;

    private static final int MAX_PAUSE = 250_000;
    private static final long MAX_PAUSE_MILLIS = 6 * 3_600_000L;

    private final Executor background;
    private final Consumer<JsonNode> store;
    private final Deque<Example> window = new ArrayDeque<>();
    private Settings settings;
    private Model model;
    private TrackRecord track;
    private CompletableFuture<Model> training;
    private Trial trial;
    private String failure;
    private long learnt;
    private long due = MIN_PAUSE;
    private long lastTrainedCount;
    private long lastTrained;
    private int trainings;
    private int adopted;

    /** Training runs on {@code background}. {@code store} is given each adopted model, on the caller's thread. */
    public Learner(Settings settings, Executor background, Consumer<JsonNode> store) {
        this.settings = settings;
        this.background = background;
        this.store = store;
    }

    /** The model in use stays until one of the new kind has been trained and tried. */
    public void configure(Settings changed) {
        if (changed.classifier != settings.classifier || changed.elephantBytes != settings.elephantBytes) {
            training = null;
            trial = null;
            due = Math.max(learnt, MIN_PAUSE);
        }
        settings = changed;
    }

    /** Takes up a stored model, or fails with a {@link org.bulkhead.runtime.api.Problem}. It must prove itself anew. */
    public void restore(JsonNode stored) {
        model = Model.read(stored);
        track = new TrackRecord(model.elephantBytes);
    }

    /** False while there is no model. */
    public boolean predictsElephant(ConnectionRecord record) {
        return score(record) > 0;
    }

    /** How often a prediction like this connection's was followed by about this many bytes, or more. */
    public double provenChance(ConnectionRecord record, long bytes) {
        return model == null ? 0 : track.chance(score(record), bytes);
    }

    /** Takes a connection that has ended. */
    public void learn(ConnectionRecord record) {
        Example example = new Example(record.connection, record.firstPacketBytes, record.bytes());
        double score = score(record);
        if (model != null) {
            track.add(score, example.bytes);
        }
        collect();
        if (trial != null) {
            trial.judge(example, score > 0 && model.answers(settings));
            conclude();
        }
        if (window.size() == WINDOW) {
            window.removeFirst();
        }
        window.addLast(example);
        learnt++;
        boolean stale = learnt >= lastTrainedCount + MIN_PAUSE && record.ended() >= lastTrained + MAX_PAUSE_MILLIS;
        if (training == null && trial == null && (learnt >= due || stale)) {
            train(record.ended());
        }
    }

    /** Shares are from 0 to 1, and were measured on connections that the model was not trained on. */
    public ObjectNode quality() {
        ObjectNode json = Json.object()
                .put("classifier", (model == null ? settings.classifier : model.classifier).toString())
                .put("trained", model != null)
                .put("learnt", learnt)
                .put("trainings", trainings)
                .put("adopted", adopted);
        if (model != null) {
            json.put("examples", model.examples).put("leaves", model.leaves()).setAll(track.toJson());
        }
        return failure == null ? json : json.put("failure", failure);
    }

    private double score(ConnectionRecord record) {
        return model == null ? 0 : model.score(record.connection, record.firstPacketBytes);
    }

    private void train(long now) {
        Settings asked = settings;
        List<Example> examples = List.copyOf(window);
        long elephants = examples.stream()
                .filter(example -> example.bytes > asked.elephantBytes)
                .count();
        lastTrained = now;
        lastTrainedCount = learnt;
        if (Math.min(elephants, examples.size() - elephants) < MIN_OF_A_CLASS) {
            due = learnt + Math.max(MIN_PAUSE, examples.size() / 10);
        } else {
            due = learnt + Math.min(learnt, MAX_PAUSE);
            training = CompletableFuture.supplyAsync(() -> Training.train(examples, asked), background);
        }
    }

    private void collect() {
        if (training != null && training.isDone()) {
            try {
                trial = new Trial(training.join());
                trainings++;
                failure = null;
            } catch (CompletionException e) {
                failure = String.valueOf(e.getCause());
            }
            training = null;
        }
    }

    private void conclude() {
        if (trial.isOver()) {
            if (trial.candidateIsBetter()) {
                model = trial.candidate;
                track = trial.track;
                adopted++;
                store.accept(model.toJson());
            }
            trial = null;
        }
    }
}
