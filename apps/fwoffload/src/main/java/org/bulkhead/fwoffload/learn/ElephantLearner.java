package org.bulkhead.fwoffload.learn;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.bulkhead.fwoffload.api.ModelQuality;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.table.ConnectionRecord;

/**
 * Learns from ended connections which first packets begin an elephant. It retrains now and then on the latest ones, and
 * adopts the new model only if that wins a {@link ModelComparison}. One thread calls it, and never waits for the
 * training.
 */
public final class ElephantLearner {
    static final int MIN_OF_A_CLASS = 5;

    private static final int WINDOW = 20_000;
    /** Training is due whenever the connections have doubled, within these bounds. */
    private static final int MIN_PAUSE = 100;

    private static final int MAX_PAUSE = 250_000;
    private static final long MAX_PAUSE_MILLIS = 6 * 3_600_000L;

    private final Executor background;
    private final Consumer<ElephantModel> store;
    private final Deque<TrainingExample> window = new ArrayDeque<>();
    private OffloadSettings settings;
    private ElephantModel model;
    private PredictionStats stats;
    private CompletableFuture<ElephantModel> training;
    private ModelComparison comparison;
    private String failure;
    private long learnt;
    private long due = MIN_PAUSE;
    private long lastTrainedCount;
    private long lastTrained;
    private int trainings;
    private int adopted;

    /** Training runs on {@code background}. {@code store} is given each adopted model, on the caller's thread. */
    public ElephantLearner(OffloadSettings settings, Executor background, Consumer<ElephantModel> store) {
        this.settings = settings;
        this.background = background;
        this.store = store;
    }

    /** The model in use stays until one of the new kind has been trained and tried. */
    public void configure(OffloadSettings changed) {
        if (changed.classifier != settings.classifier || changed.elephantBytes != settings.elephantBytes) {
            training = null;
            comparison = null;
            due = Math.max(learnt, MIN_PAUSE);
        }
        settings = changed;
    }

    /** Starts with a stored model. Its predictions are measured anew. */
    public void restore(ElephantModel stored) {
        model = stored;
        stats = new PredictionStats(model.elephantBytes);
    }

    /** False while there is no model. */
    public boolean predictsElephant(ConnectionRecord record) {
        return score(record) > 0;
    }

    /** How often a prediction like this connection's was followed by about this many bytes, or more. */
    public double observedProbability(ConnectionRecord record, long bytes) {
        return model == null ? 0 : stats.chance(score(record), bytes);
    }

    /** Takes a connection that has ended. */
    public void learn(ConnectionRecord record) {
        TrainingExample example = new TrainingExample(record.connection, record.firstPacketBytes, record.bytes());
        double score = score(record);
        if (model != null) {
            stats.add(score, example.bytes);
        }
        collect();
        if (comparison != null) {
            comparison.add(example, score > 0 && model.matches(settings));
            conclude();
        }
        if (window.size() == WINDOW) {
            window.removeFirst();
        }
        window.addLast(example);
        learnt++;
        boolean stale = learnt >= lastTrainedCount + MIN_PAUSE && record.ended() >= lastTrained + MAX_PAUSE_MILLIS;
        if (training == null && comparison == null && (learnt >= due || stale)) {
            train(record.ended());
        }
    }

    public ModelQuality quality() {
        ModelQuality.ModelQualityBuilder quality = ModelQuality.builder()
                .classifier(model == null ? settings.classifier : model.classifier)
                .trained(model != null)
                .learnt(learnt)
                .trainings(trainings)
                .adopted(adopted)
                .failure(failure);
        if (model != null) {
            stats.describe(quality.examples(model.examples).leaves(model.leaves()));
        }
        return quality.build();
    }

    private double score(ConnectionRecord record) {
        return model == null ? 0 : model.score(record.connection, record.firstPacketBytes);
    }

    private void train(long now) {
        OffloadSettings asked = settings;
        List<TrainingExample> examples = List.copyOf(window);
        long elephants = examples.stream()
                .filter(example -> example.bytes > asked.elephantBytes)
                .count();
        lastTrained = now;
        lastTrainedCount = learnt;
        if (Math.min(elephants, examples.size() - elephants) < MIN_OF_A_CLASS) {
            due = learnt + Math.max(MIN_PAUSE, examples.size() / 10);
        } else {
            due = learnt + Math.min(learnt, MAX_PAUSE);
            training = CompletableFuture.supplyAsync(() -> ModelTrainer.train(examples, asked), background);
        }
    }

    private void collect() {
        if (training != null && training.isDone()) {
            try {
                comparison = new ModelComparison(training.join());
                trainings++;
                failure = null;
            } catch (CompletionException e) {
                failure = String.valueOf(e.getCause());
            }
            training = null;
        }
    }

    private void conclude() {
        if (comparison.isOver()) {
            if (comparison.candidateIsBetter()) {
                model = comparison.candidate;
                stats = comparison.stats;
                adopted++;
                store.accept(model);
            }
            comparison = null;
        }
    }
}
