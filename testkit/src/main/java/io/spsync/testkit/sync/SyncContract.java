package io.spsync.testkit.sync;

/** The proof that the engine leaves a right copy in a destination. */
public interface SyncContract
        extends CombinedContract,
                TypeContract,
                RetirementContract,
                PrivacyContract,
                MaskContract,
                ChangeContract,
                ExclusionContract,
                RecoveryContract,
                SampleContract,
                PresentationContract,
                StrayRowsContract,
                EmbeddingContract,
                PermissionContract,
                HistoryContract,
                LogContract,
                CatalogContract,
                EventContract,
                HoldContract,
                ReplaceContract,
                MigrationContract,
                ReportColumnsContract,
                AdoptionContract,
                ExtremesContract {}
