// The page behind an unlisted link, whose maker can copy it.

import { mountInvites } from "../room/invite.js";

mountInvites(document);
