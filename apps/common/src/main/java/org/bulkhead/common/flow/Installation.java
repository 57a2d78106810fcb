package org.bulkhead.common.flow;

/** Rules that succeed together or not at all. */
final class Installation {
    private final RuleInstaller.Listener listener;
    private int unconfirmed;
    private boolean refused;

    Installation(int rules, RuleInstaller.Listener listener) {
        this.unconfirmed = rules;
        this.listener = listener;
    }

    void confirmOne() {
        if (--unconfirmed == 0 && !refused) {
            listener.installed();
        }
    }

    void refuse(String reason) {
        if (!refused) {
            refused = true;
            listener.refused(reason);
        }
    }
}
