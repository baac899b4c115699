package io.spsync.app.desktop.screens;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.app.mcp.ClientSettings;
import io.spsync.app.mcp.CopyAccess;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

/** The lines that let an agent's client read the copy. */
public record AgentScreen(Replications replications) {
    /**
     * @param variables those that the client must be given
     * @param grants the statements that make the agent's own account, where the kind needs one
     */
    public record Lines(ClientSettings.Client client, String text, List<String> variables, List<String> grants) {}

    public static String label(ClientSettings.Client client) {
        return switch (client) {
            case CLAUDE -> "Claude Desktop";
            case CLAUDE_CODE -> "Claude Code";
            case CURSOR -> "Cursor";
            case VSCODE -> "Visual Studio Code";
            case CODEX -> "Codex";
        };
    }

    public void addTo(Routes routes) {
        routes.post("agent", request -> {
            replications.offerToAgents(request.text("id"));
            return Response.redirect("agent?id=" + request.text("id"));
        });
        routes.get("agent", this::show);
    }

    private Response show(PageRequest request) {
        ReplicationStatus status = replications.worker(request.text("id")).status();
        SavedReplication saved = status.saved();
        if (!Files.exists(replications.library().agentFile(saved.id()))) {
            return Response.redirect("use?id=" + saved.id());
        }
        ClientSettings.Client client = Stream.of(ClientSettings.Client.values())
                .filter(each -> each.name().equals(request.text("client")))
                .findFirst()
                .orElse(ClientSettings.Client.CLAUDE);
        return Response.page(
                "replication/agent",
                Copies.Seen.of(status, () -> BackgroundCall.within("The destination", () -> lines(saved, client))));
    }

    private Lines lines(SavedReplication saved, ClientSettings.Client client) {
        Config config = new Copies(replications).config(saved);
        CopyAccess access = new CopyAccess(() -> config, replications.host(), List.of());
        List<String> grants = access.grants();
        ClientSettings settings =
                ClientSettings.of(replications.library().agentFile(saved.id()), List.of(), !grants.isEmpty());
        return new Lines(client, settings.text(client), settings.variables(), grants);
    }
}
