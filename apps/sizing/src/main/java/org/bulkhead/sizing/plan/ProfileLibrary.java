package org.bulkhead.sizing.plan;

import com.google.common.collect.ImmutableList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.FunctionProfile;
import org.bulkhead.sizing.api.ModelScore;
import org.bulkhead.sizing.api.ProfileSample;
import org.bulkhead.sizing.api.ProfileSummary;
import org.bulkhead.sizing.api.WorkingPoint;
import org.bulkhead.sizing.model.ModelSelection;

/** The stored profiles, each with its model once that has been needed. */
public final class ProfileLibrary {
    private static final int MAX_PROFILES = 200;

    private final CachedRecords<StoredProfile> records;
    private final Map<String, ProfileModel> models = new HashMap<>();

    @RequiredArgsConstructor
    static final class StoredProfile {
        final String name;
        final List<ProfileSample> samples;
    }

    ProfileLibrary(RecordStore store) {
        records = new CachedRecords<>(store, StoredProfile.class);
    }

    /** One that is still growing gets no model, since that would be fitted anew after each sample. */
    List<ProfileSummary> summaries(Predicate<String> isGrowing) {
        return records.all()
                .map(each -> each.name)
                .sorted()
                .map(name -> summaryOf(name, !isGrowing.test(name)))
                .collect(Collectors.toList());
    }

    public FunctionProfile get(String name) {
        return new FunctionProfile(records.find(name)
                .orElseThrow(() -> ApiException.notFound("profile: there is none called " + SafeText.quoted(name)))
                .samples);
    }

    public Estimate predict(String name, WorkingPoint point) {
        ProfileModel model = modelOf(name);
        Estimate estimate = model.predict(point.inputs())
                .orElseThrow(() ->
                        ApiException.conflict("this is outside what was measured, which lies within " + model.range()));
        if (model.isSaturated(point.inputs())) {
            throw ApiException.conflict(
                    "cpuPercent: " + point.cpuPercent + " is too little for that rate, so the latency has no bound");
        }
        return estimate;
    }

    int size() {
        return records.size();
    }

    void create(String name, List<ProfileSample> samples) {
        if (records.find(name).isPresent()) {
            throw ApiException.conflict("profile: " + name + " exists; remove it first, or choose another name");
        }
        if (size() >= MAX_PROFILES) {
            throw ApiException.conflict("profile: there are " + MAX_PROFILES + " already, which is the limit");
        }
        records.put(name, new StoredProfile(name, List.copyOf(samples)));
    }

    void add(String name, ProfileSample sample) {
        records.put(
                name,
                new StoredProfile(
                        name,
                        ImmutableList.<ProfileSample>builder()
                                .addAll(get(name).samples)
                                .add(sample)
                                .build()));
        models.remove(name);
    }

    void remove(String name) {
        records.remove(name);
        models.remove(name);
    }

    ProfileModel modelOf(String name) {
        if (!models.containsKey(name) && get(name).configurations() < ModelSelection.LEAST_CONFIGURATIONS) {
            throw ApiException.conflict("profile: " + name + " has too few working points; a model needs "
                    + ModelSelection.LEAST_CONFIGURATIONS);
        }
        return models.computeIfAbsent(name, any -> new ProfileModel(get(name)));
    }

    ProfileSummary summaryOf(String name, boolean modelled) {
        FunctionProfile profile = get(name);
        List<ModelScore> scores = !modelled || profile.configurations() < ModelSelection.LEAST_CONFIGURATIONS
                ? List.of()
                : modelOf(name).latency.models;
        return new ProfileSummary(
                name,
                profile.samples.size(),
                profile.configurations(),
                scores,
                scores.stream().findFirst().map(best -> best.name));
    }
}
