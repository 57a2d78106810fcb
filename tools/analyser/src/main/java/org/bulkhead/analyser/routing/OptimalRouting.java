package org.bulkhead.analyser.routing;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.analyser.routing.Backbone.Link;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;

/** The lowest peak that any routing can reach, knowing the demands, by linear programming. */
final class OptimalRouting {
    private OptimalRouting() {}

    /** The variables are each destination's flow on each link, and last the peak. */
    static double peak(Backbone backbone, double[] demands, double staticPeak) {
        if (staticPeak == 0) {
            return 0;
        }
        int links = backbone.links.size();
        int peak = backbone.nodes * links;
        double widest =
                backbone.links.stream().mapToDouble(link -> link.kbps).max().orElseThrow();
        ExpressionsBasedModel model = new ExpressionsBasedModel();
        IntStream.rangeClosed(0, peak)
                .forEach(index -> model.addVariable().lower(0).weight(index == peak ? 1 : 0));
        List<Expression> loads = backbone.links.stream()
                .map(link -> model.addExpression().upper(0).set(peak, -link.kbps / widest))
                .collect(Collectors.toList());
        for (int destination = 0; destination < backbone.nodes; destination++) {
            int end = destination;
            // In these units the numbers are near 1, which the solver's tolerances expect.
            List<Expression> balances = IntStream.range(0, backbone.nodes)
                    .mapToObj(node -> node == end
                            ? model.addExpression()
                            : model.addExpression().level(demands[node * backbone.nodes + end] / widest / staticPeak))
                    .collect(Collectors.toList());
            for (Link link : backbone.links) {
                int flow = end * links + link.index;
                loads.get(link.index).set(flow, 1);
                balances.get(link.from).set(flow, 1);
                balances.get(link.to).set(flow, -1);
            }
        }
        Optimisation.Result result = model.minimise();
        checkState(result.getState().isOptimal(), "the linear program is %s", result.getState());
        return result.doubleValue(peak) * staticPeak;
    }
}
