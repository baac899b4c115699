package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Vault;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import java.util.Map;

/** The one secret that the app hands back, since it may have made it and the user can get it nowhere else. */
public record MaskKeyDownload(Replications replications) {
    private static final String KEY = "mask_key";

    public void addTo(Routes routes) {
        routes.post("masking-key", this::download);
    }

    public static boolean isOffered(SavedReplication saved) {
        return saved.settings().has(KEY);
    }

    private Response download(PageRequest request) {
        SavedReplication saved = replications.worker(request.text("id")).saved();
        Map<String, String> secrets = replications.withSecrets(saved).secrets();
        if (!isOffered(saved) || !secrets.keySet().containsAll(saved.settings().variables(KEY))) {
            throw Vault.lost();
        }
        return Response.download(
                saved.id() + "-masking-key.txt", saved.settings().text(KEY, secrets));
    }
}
