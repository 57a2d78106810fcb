package org.bulkhead.fwoffload.learn;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.tribuo.ImmutableFeatureMap;
import org.tribuo.MutableDataset;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.dtree.CARTClassificationTrainer;
import org.tribuo.classification.dtree.impurity.Entropy;
import org.tribuo.common.tree.Node;
import org.tribuo.common.tree.SplitNode;
import org.tribuo.common.tree.TreeModel;
import org.tribuo.impl.ArrayExample;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** Has Tribuo grow a tree by entropy, and prunes it, which Tribuo does not. */
@RequiredArgsConstructor
final class TreeTrainer {
    private static final int MAX_DEPTH = 12;
    /** A leaf must correct more than one example of the rarer class, since one can be chance. */
    private static final double LEAF_COST = 1.5;

    private static final Label ELEPHANT = new Label("elephant");
    private static final Label MOUSE = new Label("mouse");

    /** A tree, with its errors and the cost of its leaves. */
    @RequiredArgsConstructor
    private static final class Pruned {
        final DecisionTree tree;
        final double cost;
    }

    private final ClassWeights weights;

    /** Each split is chosen from {@code termShare} of the terms. */
    DecisionTree grow(Collection<ExampleGroup> groups, float termShare, long seed) {
        LabelFactory labels = new LabelFactory();
        MutableDataset<Label> data = new MutableDataset<>(new SimpleDataSourceProvenance("groups", labels), labels);
        for (ExampleGroup group : groups) {
            add(data, group, ELEPHANT, group.elephants * weights.elephant);
            add(data, group, MOUSE, group.mice * weights.mouse);
        }
        float leastToSplit = (float) (2 * LEAF_COST * weights.rarer());
        TreeModel<Label> grown =
                new CARTClassificationTrainer(MAX_DEPTH, leastToSplit, 0, termShare, new Entropy(), seed).train(data);
        return prune(grown.getRoot(), grown.getFeatureIDMap(), groups).tree;
    }

    private static void add(MutableDataset<Label> data, ExampleGroup group, Label label, double weight) {
        if (weight > 0) {
            String[] names =
                    Arrays.stream(group.terms).mapToObj(Integer::toString).toArray(String[]::new);
            double[] ones = new double[names.length];
            Arrays.fill(ones, 1);
            ArrayExample<Label> example = new ArrayExample<>(label, names, ones);
            example.setWeight((float) weight);
            data.add(example);
        }
    }

    private Pruned prune(Node<Label> node, ImmutableFeatureMap names, Collection<ExampleGroup> groups) {
        int elephants = groups.stream().mapToInt(group -> group.elephants).sum();
        int mice = groups.stream().mapToInt(group -> group.mice).sum();
        Pruned leaf = new Pruned(
                DecisionTree.leaf(weights.score(elephants, mice)),
                weights.error(elephants, mice) + LEAF_COST * weights.rarer());
        if (node.isLeaf()) {
            return leaf;
        }
        SplitNode<Label> split = (SplitNode<Label>) node;
        int term = Integer.parseInt(names.get(split.getFeatureID()).getName());
        Map<Boolean, List<ExampleGroup>> sides =
                groups.stream().collect(Collectors.partitioningBy(group -> ExampleGroup.has(group.terms, term)));
        Pruned with = prune(split.getGreaterThan(), names, sides.get(true));
        Pruned without = prune(split.getLessThanOrEqual(), names, sides.get(false));
        double cost = with.cost + without.cost;
        return cost < leaf.cost ? new Pruned(DecisionTree.split(term, with.tree, without.tree), cost) : leaf;
    }
}
