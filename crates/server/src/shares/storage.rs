//! Decides whether a visitor may make the library larger.

use riverrook_app::routes::Purpose;
use riverrook_library::Quota;

use super::Shares;
use crate::limits::MIB;

#[derive(Debug)]
pub(crate) struct StorageQuota {
    pub shares: Shares,
    pub purpose: Purpose,
    pub library_mib: u32,
}

impl Quota for StorageQuota {
    fn admit(&self, added: u64, total: u64) -> Result<(), String> {
        let (mib, most) = (self.library_mib, u64::from(self.library_mib) * MIB as u64);
        if total > most {
            return Err(format!("the server's library is limited to {mib} MiB"));
        } else if matches!(self.purpose, Purpose::Import) && total > most / 10 * 9 {
            return Err(format!("the server's library is limited to {mib} MiB, and keeps its last tenth for play"));
        }
        for (share, meters) in self.shares.metered() {
            meters.count_stored(share.key, self.purpose, added).map_err(|limit| share.tier.limited_to(limit))?;
        }
        Ok(())
    }
}
