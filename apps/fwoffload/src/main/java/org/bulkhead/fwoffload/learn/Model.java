package org.bulkhead.fwoffload.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Doubles;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.fwoffload.table.Settings.Classifier;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;

/** A trained classifier. It is plain data, so that loading a stored one runs nobody's code. */
@RequiredArgsConstructor
final class Model {
    private static final int FORMAT = 1;
    private static final int MAX_TREES = 100;

    final Classifier classifier;
    final int elephantBytes;
    final int examples;

    private final Vocabulary vocabulary;
    /** One for a tree, several for a forest, and none for naive Bayes. */
    private final List<Tree> trees;
    /** Naive Bayes's score for each term, or else none. */
    private final double[] weights;

    static Model read(JsonNode stored) {
        Input in = Input.of(stored);
        if (in.field("format").integer(0, Integer.MAX_VALUE) != FORMAT) {
            throw in.field("format").isNot("the format of models that this release reads, " + FORMAT);
        }
        Classifier classifier = in.field("classifier").oneOf(Classifier.class);
        Vocabulary vocabulary = Vocabulary.read(in.field("vocabulary"));
        int terms = vocabulary.size();
        List<Tree> trees = in.field("trees").list(MAX_TREES, tree -> Tree.read(tree, terms));
        double[] weights = Doubles.toArray(in.field("weights").list(terms, Model::readScore));
        if (trees.isEmpty() && weights.length != terms) {
            throw in.field("weights").invalid("a model without trees needs one for each of its " + terms + " terms");
        }
        int elephantBytes = in.field("elephantBytes").integer(1, Integer.MAX_VALUE);
        int examples = in.field("examples").integer(0, Integer.MAX_VALUE);
        return new Model(classifier, elephantBytes, examples, vocabulary, trees, weights);
    }

    static double readScore(Input in) {
        Double score = Doubles.tryParse(in.text());
        if (score == null || !Double.isFinite(score)) {
            throw in.isNot("a number");
        }
        return score;
    }

    /** The logarithm of the odds that this begins an elephant, were the two classes equally common. */
    double score(FiveTuple connection, int firstPacketBytes) {
        int[] terms = vocabulary.terms(connection, firstPacketBytes);
        double sum = 0;
        if (trees.isEmpty()) {
            for (int term : terms) {
                sum += weights[term];
            }
            return sum;
        }
        for (Tree tree : trees) {
            sum += tree.score(terms);
        }
        return sum / trees.size();
    }

    boolean answers(Settings settings) {
        return classifier == settings.classifier && elephantBytes == settings.elephantBytes;
    }

    int leaves() {
        return trees.stream().mapToInt(Tree::leaves).sum();
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("format", FORMAT)
                .put("classifier", classifier.toString())
                .put("elephantBytes", elephantBytes)
                .put("examples", examples);
        json.set("vocabulary", vocabulary.toJson());
        json.set("trees", Json.array(trees, Tree::toJson));
        return json.set("weights", Json.array(Doubles.asList(weights), DoubleNode::new));
    }
}
