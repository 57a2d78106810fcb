package org.bulkhead.isolation.web;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Verification;
import org.onosproject.net.DeviceId;

/** A verification in a reply. */
@RequiredArgsConstructor
public final class VerificationView {
    public final boolean verified;
    public final int rules;
    public final int deliveries;
    public final int violationCount;
    public final List<Verification.Violation> violations;
    public final List<String> unverified;
    public final List<DeviceId> unread;

    public static VerificationView of(Verification result) {
        return new VerificationView(
                result.violations.isEmpty() && result.unread.isEmpty(),
                result.rules,
                result.deliveries,
                result.violations.size(),
                PolicyChangeView.first(result.violations),
                PolicyChangeView.first(result.unverified()),
                result.unread);
    }
}
