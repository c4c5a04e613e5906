const SIGN_IN_PAGES = ['/', '/login', '/register', '/recover'];

/** The path as the router matches it, which ignores case and a trailing slash. */
export const plainPath = (pathname: string) => pathname.toLowerCase().replace(/(?<=.)\/+$/, '');

/** Where a visitor must go instead of this page, if anywhere. There is no `user` when signed out. */
export function redirectFor(pathname: string, user: { onboarded: boolean; plan: string } | undefined): string | null {
  const path = plainPath(pathname);
  const only = (page: string) => (path === page ? null : page);

  // An owner who has forgotten the password may still be signed in.
  if (path === '/reset') return null;
  if (!user) return SIGN_IN_PAGES.includes(path) || path === '/settings' ? null : '/login';
  if (!user.onboarded) return only('/onboarding');
  if (!user.plan) return only('/pricing');
  return SIGN_IN_PAGES.includes(path) || path === '/onboarding' ? '/dashboard' : null;
}
